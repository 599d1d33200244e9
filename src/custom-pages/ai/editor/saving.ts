import { saveEverything } from '../../../ui/autosave/useAutosave';

export interface Markable {
  set(field: 'byModel', value: true): void;
}

export const changedMeanwhile = (): Error =>
  new Error('Someone changed this text meanwhile, so the suggestion no longer fits. Close this and ask again.');

/** Saves the edits just made as an entry of their own in the history, marked as a model's. */
export function saveAsModels(form: Markable): void {
  form.set('byModel', true);
  // A save that fails shows on the page and is tried again, like any other.
  saveEverything().catch(() => undefined);
}

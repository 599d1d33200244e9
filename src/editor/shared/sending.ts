import { t } from '@contract/i18n';
import type { SharedDocument } from './document';
import { documents, unsentNames, worstState } from './saving';

export async function sendLeftovers(): Promise<void> {
  const names = unsentNames();
  if (names.length > 0) (await import('./registry')).send(names);
}

const uploadsOf = (document: SharedDocument): Promise<void> =>
  new Promise((resolve) => {
    function check(): void {
      if (document.uploads > 0 && document.state === 'saving') return;
      stop();
      resolve();
    }
    const stop = document.subscribe(check);
    check();
  });

/** For a step that must include what was just typed, such as submitting a report. */
export async function saveEverything(): Promise<void> {
  await sendLeftovers();
  await Promise.all(
    [...documents.values()].map(async ({ document }) => {
      await uploadsOf(document);
      await document.flush();
    }),
  );
  if (worstState() !== 'saved') throw new Error(t('Some of your changes are not saved yet.'));
}

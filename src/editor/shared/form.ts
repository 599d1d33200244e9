import { ySyncPluginKey } from '@tiptap/y-tiptap';
import { atom, getDefaultStore } from 'jotai';
import type { XmlFragment } from 'yjs';
import { print, readFragment, setFragment, type Spellings } from '@contract/editor/fragments';
import type { Suggester } from '@contract/editor/suggestions';
import { textFieldsIn, textIn, titleIn, valuesIn } from '@contract/shared-documents';
import type { SharedDocument, Standing } from './document';

/** Set while changes to a text are made as suggestions. */
export const suggesterAtom = atom<Suggester | undefined>(undefined);
export const suggester = (): Suggester | undefined => getDefaultStore().get(suggesterAtom);

/** A shared document, as the inputs of a page see it. */
export interface SharedForm<Values extends object> {
  document: SharedDocument;
  /** A text reads as Markdown, without its pending suggestions. */
  values: Values;
  readOnly: boolean;
  problems: Partial<Record<keyof Values, string>>;
  set<Field extends keyof Values & string>(field: Field, value: Values[Field]): void;
}

const printed = new WeakMap<XmlFragment, { markdown?: string; spellings: Spellings }>();

/** Converted only when it is asked for, and then only the blocks that have changed. */
export function markdownIn(fragment: XmlFragment): string {
  const known = printed.get(fragment) ?? { spellings: [] };
  if (!printed.has(fragment)) fragment.observeDeep(() => delete known.markdown);
  printed.set(fragment, known);
  return known.markdown ?? Object.assign(known, print(readFragment(fragment), known.spellings)).markdown;
}

/** As one step that this person can undo. */
export const editIn = ({ doc }: SharedDocument, edit: () => unknown): void => void doc.transact(edit, ySyncPluginKey);

export const setText = (document: SharedDocument, field: string, markdown: string): void =>
  editIn(document, () => setFragment(textIn(document.doc, field), markdown, suggester()));

export function formOf<Values extends object>(document: SharedDocument, standing: Standing): SharedForm<Values> {
  const { doc } = document;
  const values = { ...valuesIn(doc).toJSON(), title: titleIn(doc).toJSON() };
  for (const field of textFieldsIn(doc).keys())
    Object.defineProperty(values, field, { enumerable: true, get: () => markdownIn(textIn(doc, field)) });
  return {
    document,
    values: values as Values,
    readOnly: !standing.mayWrite,
    problems: standing.problems as SharedForm<Values>['problems'],
    set(field, value) {
      if (textFieldsIn(doc).has(field)) setText(document, field, (value as string | undefined) ?? '');
      else document.setValue(field, value);
    },
  };
}

/** Makes changes that the history marks as a model's, or with `suggestAs` suggests them in that person's name. */
export function asModel(document: SharedDocument, change: () => void, suggestAs = suggester()?.author): void {
  const [store, before] = [getDefaultStore(), suggester()];
  store.set(suggesterAtom, suggestAs ? { author: suggestAs, byModel: true } : undefined);
  document.isModels = true;
  try {
    change();
  } finally {
    document.isModels = false;
    store.set(suggesterAtom, before);
  }
  void document.flush();
}

import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import * as Y from 'yjs';
import { print, readFragment, setFragment } from '@contract/editor/fragments';
import { suggestionsIn } from '@contract/editor/suggestions';
import { t } from '@contract/i18n';
import { setValueIn, textFieldsIn, textIn, titleIn, valueIn, valuesIn } from '@contract/shared-documents';
import type { FieldState } from '../../schema/shared-documents';
import { fieldsOf, hashOf, storable } from './fields';
import type { RecordFields } from './kind';
import { putBack, strandedBy } from './stranded';

const STORED = Symbol('stored');
const digest = (key: string): string => createHash('sha256').update(key).digest('base64').slice(0, 22);

/** A document in memory, for the length of one transaction. */
export class Draft {
  // A deleted block's text is erased but its shell stays, by which words that arrive for it late find their place.
  readonly doc = new Y.Doc({ gcFilter: ({ content }) => !(content instanceof Y.ContentType) });
  private readonly made: Uint8Array[] = [];
  private readonly touched = new Set<string>();

  constructor(
    state: Uint8Array | undefined,
    readonly fields: Record<string, FieldState>,
  ) {
    if (state) Y.applyUpdate(this.doc, state, STORED);
    this.doc.on('update', (update: Uint8Array, origin) => origin !== STORED && this.made.push(update));
  }

  /** Takes in a field that was written from outside. This comes before the typing, which then merges with it. */
  follow(record: RecordFields, field: string): void {
    const [markdown, value] = [record.texts[field], fieldsOf(record)[field]];
    const state: FieldState = { hash: hashOf(value) };
    this.fields[field] = state;
    this.doc.transact(() => {
      if (markdown === undefined) {
        textFieldsIn(this.doc).delete(field);
        return setValueIn(this.doc, field, value);
      }
      if (!textFieldsIn(this.doc).has(field)) textFieldsIn(this.doc).set(field, true);
      const fragment = textIn(this.doc, field);
      state.spellings = print(setFragment(fragment, markdown), [], digest).spellings;
      state.suggestions = suggestionsIn(readFragment(fragment));
    });
  }

  /** `meant` is what all waiting updates delete on purpose. With `maySuggest`, words that are put back await acceptance. */
  merge(updates: Uint8Array[], meant: Y.Transaction['deleteSet'], maySuggest: boolean): void {
    const { doc, touched } = this;
    const roots = new Map<unknown, string>([[titleIn(doc), 'title']]);
    for (const field of textFieldsIn(doc).keys()) roots.set(textIn(doc, field), field);
    const stranded: ReturnType<typeof strandedBy> = [];
    const noteValues = ({ keysChanged }: Y.YMapEvent<unknown>): void =>
      keysChanged.forEach((field: string) => touched.add(field));
    function noteTexts(transaction: Y.Transaction): void {
      for (const type of transaction.changedParentTypes.keys()) touched.add(roots.get(type) ?? '');
      if (transaction.origin === STORED) stranded.push(...strandedBy(transaction, meant));
    }
    valuesIn(doc).observe(noteValues);
    doc.on('afterTransaction', noteTexts);
    doc.transact(() => updates.forEach((update) => Y.applyUpdate(doc, update)), STORED);
    doc.transact(() => putBack(stranded, maySuggest));
    doc.off('afterTransaction', noteTexts);
    valuesIn(doc).unobserve(noteValues);
  }

  /** What the record does not hold yet: the fields that the last updates changed, and those that it refused before. */
  takeChanges(record: RecordFields): Record<string, unknown> {
    const refused = Object.keys(this.fields).filter((field) => this.fields[field]?.problem);
    const changes: Record<string, unknown> = {};
    for (const field of new Set([...this.touched, ...refused])) {
      const isText = Object.hasOwn(record.texts, field);
      if (!isText && !Object.hasOwn(fieldsOf(record), field)) continue;
      const state = (this.fields[field] ??= { hash: hashOf(undefined) });
      try {
        const value = storable(isText ? this.markdownOf(field, state) : valueIn(this.doc, field));
        delete state.problem;
        if (!(isText && value === undefined) && hashOf(value) !== state.hash) changes[field] = value;
      } catch {
        // It must not hold up the other fields, nor every call that waits for this document.
        state.problem = t('This text holds something that cannot be saved. Undo the last change.');
      }
    }
    this.touched.clear();
    return changes;
  }

  /** Nothing, if no published block has changed. The record then keeps even its spacing. */
  private markdownOf(field: string, state: FieldState): string | undefined {
    const text = readFragment(textIn(this.doc, field));
    const { markdown, spellings } = print(text, state.spellings ?? [], digest);
    const isSame = isDeepStrictEqual(spellings, state.spellings) && !state.problem;
    Object.assign(state, { spellings, suggestions: suggestionsIn(text) });
    return isSame ? undefined : markdown;
  }

  /** What the server itself has changed, if anything. */
  ownUpdate(): Uint8Array | undefined {
    return this.made.length > 0 ? Y.mergeUpdates(this.made) : undefined;
  }
}

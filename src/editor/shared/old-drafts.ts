import { textFieldsIn, textIn, valueIn } from '@contract/shared-documents';
import { dropDraft, readDraft } from '../../state/drafts';
import type { SharedDocument } from './document';
import { markdownIn, setText } from './form';

type OldDraft = [field: string, edit: { from: unknown; to: unknown }][];

/** Version 0.1 kept a record's unsent fields whole. A text that has changed since gets the unsent one below it. */
export function takeOldDraft(
  userId: string,
  document: SharedDocument,
  id = document.name.split(':')[1],
  as?: string,
): void {
  const key = `${userId}:edits:${id}`;
  const { doc } = document;
  for (const [name, { from, to }] of readDraft<OldDraft>(key) ?? []) {
    const field = as ?? name;
    if (name === 'byModel') continue;
    if (textFieldsIn(doc).has(field)) {
      const [now, unsent] = [markdownIn(textIn(doc, field)), typeof to === 'string' ? to : ''];
      setText(document, field, now === (from ?? '') || now === unsent ? unsent : `${now}\n\n${unsent}`);
    } else if (JSON.stringify(valueIn(doc, field)) === JSON.stringify(from)) document.setValue(field, to);
  }
  dropDraft(key);
}

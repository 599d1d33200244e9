import { Selection } from '@tiptap/pm/state';
import type { EditorView } from '@tiptap/pm/view';

const CLOSED_BLOCKS = ['codeBlock', 'sourceBlock', 'table'];

/** A click under a last block of code or table starts a paragraph. Otherwise the next words would land in the evidence. */
export function clickBelow(view: EditorView, event: MouseEvent): boolean {
  const { doc, schema, tr } = view.state;
  const bottom = view.dom.lastElementChild?.getBoundingClientRect().bottom ?? Infinity;
  const isBelow = event.clientY > bottom && CLOSED_BLOCKS.includes(doc.lastChild?.type.name ?? '');
  if (!isBelow || !view.editable || event.button !== 0) return false;
  event.preventDefault();
  tr.insert(doc.content.size, schema.node('paragraph'));
  view.dispatch(tr.setSelection(Selection.atEnd(tr.doc)));
  view.focus();
  return true;
}

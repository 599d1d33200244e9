import { Extension, type AnyExtension } from '@tiptap/core';
import { Collaboration, isChangeOrigin } from '@tiptap/extension-collaboration';
import { CollaborationCaret } from '@tiptap/extension-collaboration-caret';
import { Selection, type EditorState, type Transaction } from '@tiptap/pm/state';
import { ReplaceStep } from '@tiptap/pm/transform';
import { suggestDifference, suggestInline } from '@contract/editor/suggesting';
import { suggestionOn, type Suggester } from '@contract/editor/suggestions';
import { LIMITS } from '@contract/limits';
import { textIn, type Writer } from '@contract/shared-documents';
import type { SharedDocument } from './document';
import { suggester } from './form';

// Beyond the record's limit, so that a text which is too long is named as such and can be shortened.
const LONGEST_HELD = 2 * LIMITS.textCharacters;

/** The step of a change that stays within one block of text, as typing does. */
function inlineStep({ steps: [step, ...more], before }: Transaction): ReplaceStep | undefined {
  if (!(step instanceof ReplaceStep) || more.length > 0) return undefined;
  const $from = before.resolve(step.from);
  const isInline = step.slice.content.content.every((node) => node.isInline);
  return isInline && $from.parent.isTextblock && $from.sameParent(before.resolve(step.to)) ? step : undefined;
}

function isInSuggestedBlock({ doc }: EditorState, position: number): boolean {
  const $at = doc.resolve(position);
  return Array.from({ length: $at.depth }, (_none, depth) => $at.node(depth + 1)).some(
    (block) => suggestionOn(block)?.kind === 'insertion',
  );
}

function asSuggestion(change: Transaction, state: EditorState, by: Suggester): Transaction {
  const { tr, selection } = state;
  const step = inlineStep(change);
  if (step && isInSuggestedBlock(state, step.from)) return change;
  let caret = change.selection.to;
  if (step) {
    const end = suggestInline(tr, step.from, step.to, step.slice.content, by);
    const isBackspace = step.slice.size === 0 && selection.empty && selection.from >= step.to;
    caret = isBackspace ? step.from : end;
  } else if (caret > suggestDifference(tr, state.doc, change.doc, by)) caret += tr.doc.nodeSize - change.doc.nodeSize;
  tr.setSelection(Selection.near(tr.doc.resolve(Math.max(0, Math.min(caret, tr.doc.content.size))), -1));
  return change.scrolledIntoView ? tr.scrollIntoView() : tr;
}

/** What is typed into the middle of a suggestion is not part of it. */
function asEdit(change: Transaction, { schema: { marks } }: EditorState): Transaction {
  const step = inlineStep(change);
  if (!step?.slice.content.content.some(suggestionOn)) return change;
  const end = step.from + step.slice.size;
  return change.removeMark(step.from, end, marks.insertion).removeMark(step.from, end, marks.deletion);
}

function drawCaret(user: object): HTMLElement {
  const { name, color } = user as Writer;
  const caret = Object.assign(document.createElement('span'), { className: 'caret', ariaHidden: 'true' });
  caret.dataset.name = name;
  caret.style.setProperty('--caret', color);
  return caret;
}

export function sharedExtensions(
  { doc, presence }: SharedDocument,
  field: string,
  onTooLong: () => void,
): AnyExtension[] {
  return [
    Collaboration.configure({ fragment: textIn(doc, field) }),
    CollaborationCaret.configure({
      provider: presence,
      render: drawCaret,
      selectionRender: ({ color }) => ({ style: `background-color: ${color as string}2E` }),
    }),
    Extension.create({
      name: 'suggesting',
      dispatchTransaction({ transaction, next }) {
        const { state } = this.editor;
        if (!transaction.docChanged || isChangeOrigin(transaction)) return next(transaction);
        if (transaction.doc.nodeSize > Math.max(LONGEST_HELD, state.doc.nodeSize)) return onTooLong();
        const by = suggester();
        return next(by ? asSuggestion(transaction, state, by) : asEdit(transaction, state));
      },
    }),
  ];
}

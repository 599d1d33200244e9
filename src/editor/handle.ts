import { published } from '@contract/editor/suggestions';
import type { Editor } from '@tiptap/core';
import { Slice } from '@tiptap/pm/model';
import type { Passage } from '@contract/passages';
import { anchorsKey, passageAt, plainText, rangeOf } from './anchors';
import { readDocument, writeDocument } from '@contract/editor/document';

export interface TextSelection {
  markdown: string;
  /** It lies within one code block, and `markdown` is the bare code. */
  isCode: boolean;
  passage: Passage;
  /** Puts Markdown in its place, as one step to undo. False, and nothing changes, if the text was edited meanwhile. */
  replace(markdown: string): boolean;
}

/** What a toolbar action or a page may do with one field, without knowing the editor inside. */
export interface FieldHandle {
  read(): string;
  /** Replaces the whole field, as one step to undo. */
  replace(markdown: string): void;
  selection(): TextSelection | undefined;
  /** Scrolls to the field, and selects an anchor's passage or the first place with these words. */
  reveal(target: { anchorId?: string; quote?: string }): void;
}

/** Changes only the stretch that differs, so that the caret and the anchors around it stay. */
export function setMarkdown(editor: Editor, markdown: string, isFromOutside: boolean): void {
  const { doc, tr } = editor.state;
  const next = readDocument(editor.schema, markdown);
  const first = doc.children.findIndex((block, at) => !next.maybeChild(at)?.eq(block));
  const same = first < 0 ? doc.childCount : first;
  const from = doc.children.slice(0, same).reduce((size, block) => size + block.nodeSize, 0);
  tr.replaceWith(from, doc.content.size, next.children.slice(same));
  editor.view.dispatch(tr.setMeta('preventUpdate', isFromOutside).setMeta('addToHistory', !isFromOutside));
}

function selectionOf(editor: Editor): TextSelection | undefined {
  const { doc, selection } = editor.state;
  const { from, to, $from, $to } = selection;
  const passage = passageAt(doc, from, to);
  if (!passage) return undefined;
  const isOneLine = $from.sameParent($to) && $from.parent.isTextblock;
  const part = isOneLine ? editor.schema.node('paragraph', null, doc.slice(from, to).content) : undefined;
  const isCode = isOneLine && $from.parent.type.spec.code;
  return {
    passage,
    isCode: Boolean(isCode),
    markdown: isCode
      ? doc.textBetween(from, to)
      : writeDocument(published(part ? doc.type.create(null, part) : doc.cut(from, to))),
    replace(markdown) {
      if (editor.isDestroyed || !editor.state.doc.eq(doc)) return false;
      const { tr } = editor.state;
      if (isCode) tr.insertText(markdown, from, to);
      else tr.replaceRange(from, to, Slice.maxOpen(readDocument(editor.schema, markdown).content));
      editor.view.dispatch(tr);
      return true;
    },
  };
}

export function handleOf(editor: Editor, replace?: FieldHandle['replace']): FieldHandle {
  return {
    read: () => writeDocument(published(editor.state.doc)),
    replace: replace ?? ((markdown) => setMarkdown(editor, markdown, false)),
    selection: () => selectionOf(editor),
    reveal({ anchorId, quote }) {
      const [anchor] = anchorsKey.getState(editor.state)?.find(undefined, undefined, ({ id }) => id === anchorId) ?? [];
      const { text, positions } = plainText(editor.state.doc);
      const start = quote ? text.indexOf(quote) : -1;
      const range =
        anchor ?? (start < 0 ? undefined : rangeOf(positions, { start, end: start + (quote?.length ?? 0) }));
      const { node } = editor.view.domAtPos(range?.from ?? 0);
      if (range) editor.commands.setTextSelection(range);
      editor.view.focus();
      (node instanceof Element ? node : node.parentElement)?.scrollIntoView({ block: 'center' });
    },
  };
}

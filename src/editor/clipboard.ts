import { Slice } from '@tiptap/pm/model';
import type { EditorProps, EditorView } from '@tiptap/pm/view';
import { holdReturns, releaseReturns } from '@contract/editor/carriage-returns';
import { readDocument } from '@contract/editor/document';
import { exactText } from '@contract/editor/from-tree';
import { fitToMarkdown } from './table-paste';
import { fromWord } from './word-paste';

const HTTP_MESSAGE = /^(?:[A-Z]{3,10} \S+ HTTP\/[\d.]+|HTTP\/[\d.]+ \d{3}[^\r\n]*)\r?\n[\w-]+:/;
// Nothing else marks a text as Markdown beyond doubt: `#`, `*` and `_` are common in payloads and configuration.
const FENCED_BLOCK = /^```[\w-]*\r?\n[^]*\n```\s*$/m;
const FOREIGN_PICTURE = /<img\b[^<>]*\ssrc=/i;
const isInCode = ({ state }: EditorView): boolean => state.selection.$from.parent.type.spec.code === true;

function pasteNotes({ state, dispatch }: EditorView, markdown: string): true {
  dispatch(state.tr.replaceSelection(new Slice(readDocument(state.schema, markdown).content, 0, 0)).scrollIntoView());
  return true;
}

export function clipboardProps(addFiles: (files: File[]) => void, onPicturesLeftOut: () => void): EditorProps {
  return {
    transformPastedHTML: (html) => fitToMarkdown(fromWord(html)),
    transformPastedText: (text, _isPlain, view) => (isInCode(view) ? holdReturns(text) : text),
    clipboardTextSerializer: ({ content }) =>
      releaseReturns(
        content.textBetween(0, content.size, '\n\n', ({ type }) => (type.name === 'hardBreak' ? '\n' : ' ')),
      ),
    handlePaste(view, { clipboardData }) {
      const text = clipboardData?.getData('text/plain') ?? '';
      const html = clipboardData?.getData('text/html') ?? '';
      const files = [...(clipboardData?.files ?? [])];
      // Word adds a picture of the text that was copied.
      if (files.length > 0 && !(text && html)) {
        addFiles(files);
        return true;
      }
      if (FOREIGN_PICTURE.test(html)) onPicturesLeftOut();
      if (isInCode(view)) return false;
      if (!HTTP_MESSAGE.test(text))
        return FENCED_BLOCK.test(text) && !html.includes('data-pm-slice') && pasteNotes(view, text);
      const block = { type: 'codeBlock', attrs: { language: 'http' }, content: exactText(text) };
      view.dispatch(view.state.tr.replaceSelectionWith(view.state.schema.nodeFromJSON(block)).scrollIntoView());
      return true;
    },
  };
}

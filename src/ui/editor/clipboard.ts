import type { EditorProps, EditorView } from '@tiptap/pm/view';
import { holdReturns, releaseReturns } from './markdown/carriage-returns';
import { exactText } from './markdown/from-tree';
import { fromWord } from './word-paste';

const HTTP_MESSAGE = /^(?:[A-Z]{3,10} \S+ HTTP\/[\d.]+|HTTP\/[\d.]+ \d{3}[^\r\n]*)\r?\n[\w-]+:/;
const FOREIGN_PICTURE = /<img\b[^<>]*\ssrc=/i;
const isInCode = ({ state }: EditorView): boolean => state.selection.$from.parent.type.spec.code === true;

export function clipboardProps(addFiles: (files: File[]) => void, onPicturesLeftOut: () => void): EditorProps {
  return {
    transformPastedHTML: fromWord,
    transformPastedText: (text, _isPlain, view) => (isInCode(view) ? holdReturns(text) : text),
    clipboardTextSerializer: ({ content }) =>
      releaseReturns(
        content.textBetween(0, content.size, '\n\n', ({ type }) => (type.name === 'hardBreak' ? '\n' : ' ')),
      ),
    handlePaste(view, { clipboardData }) {
      const text = clipboardData?.getData('text/plain') ?? '';
      const files = [...(clipboardData?.files ?? [])];
      // Word adds a picture of the text that was copied.
      if (files.length > 0 && !(text && clipboardData?.getData('text/html'))) {
        addFiles(files);
        return true;
      }
      if (FOREIGN_PICTURE.test(clipboardData?.getData('text/html') ?? '')) onPicturesLeftOut();
      if (isInCode(view) || !HTTP_MESSAGE.test(text)) return false;
      const block = { type: 'codeBlock', attrs: { language: 'http' }, content: exactText(text) };
      view.dispatch(view.state.tr.replaceSelectionWith(view.state.schema.nodeFromJSON(block)).scrollIntoView());
      return true;
    },
  };
}

import type { Editor } from '@tiptap/core';
import { XmlElement, type XmlFragment } from 'yjs';
import type { Suggester } from '@contract/editor/suggestions';
import { textIn } from '@contract/shared-documents';
import { ApiFailure } from '../../dataProvider/failure';
import type { Send } from '../images/add-image';
import type { SharedDocument } from './document';
import { editIn, suggester } from './form';

const RETRY_MS = 3000;

/** The block of text that holds a position. Unlike a position, it can be found again with no editor open. */
function blockAt(fragment: XmlFragment, { state }: Editor, position: number): XmlElement | undefined {
  const $at = state.doc.resolve(position);
  let block: unknown = fragment.get(Math.min($at.index(0), fragment.length - 1));
  for (let depth = 1; depth < $at.depth && block instanceof XmlElement; depth += 1) block = block.get($at.index(depth));
  return block instanceof XmlElement && ($at.depth === 0 || $at.parent.isTextblock) ? block : undefined;
}

async function sendPatiently(document: SharedDocument, send: Send, file: File): ReturnType<Send> {
  for (;;) {
    try {
      return await send(file);
    } catch (error) {
      const isPassing = error instanceof ApiFailure && [0, 401, 429, 502, 503, 504].includes(error.status);
      if (!isPassing || document.doc.isDestroyed) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** After `block`, or above it if it is blank and so holds the caret. If it has gone, at the end. */
function insertFigure(
  fragment: XmlFragment,
  block: XmlElement | undefined,
  attributes: object,
  by?: Suggester,
): XmlElement {
  const [image, figure] = [new XmlElement('image'), new XmlElement('paragraph')];
  for (const [name, value] of Object.entries(attributes)) image.setAttribute(name, value as string);
  const suggested = { kind: 'insertion', id: Math.random().toString(36).slice(2), byModel: false, ...by };
  if (by) (figure as unknown as XmlElement<{ suggested: object }>).setAttribute('suggested', suggested);
  figure.insert(0, [image]);
  const parent = block?.parent as XmlFragment | null | undefined;
  const index = block && parent ? parent.toArray().indexOf(block) : -1;
  const isBlank = block?.nodeName === 'paragraph' && block.toArray().every((each) => String(each) === '');
  if (parent && index >= 0) parent.insert(index + Number(!isBlank), [figure]);
  else fragment.push([figure]);
  return figure;
}

/** The uploads belong to the document, which stays open for them when the page is left. */
export async function addScreenshots(
  { document, field }: { document: SharedDocument; field: string },
  { editor, position }: { editor: Editor; position: number },
  files: File[],
  send: Send,
  onFailure: (file: File, error: unknown) => void,
): Promise<void> {
  const [fragment, by] = [textIn(document.doc, field), suggester()];
  let block = blockAt(fragment, editor, position);
  await document.whileUploading(async () => {
    for (const file of files) {
      try {
        const attributes = await sendPatiently(document, send, file);
        editIn(document, () => (block = insertFigure(fragment, block, attributes, by)));
      } catch (error) {
        onFailure(file, error);
      }
    }
  });
}

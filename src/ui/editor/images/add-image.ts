import type { Editor } from '@tiptap/core';
import type { Transaction } from '@tiptap/pm/state';
import { LIMITS, MEGABYTE } from '@contract/limits';
import type { Upload } from '@contract/schemas/files';
import { api, withFile } from '../../../dataProvider/http';

export const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/webp', 'image/gif'];

async function send(path: string, file: File): Promise<Upload> {
  const notAnImage = new Error('It is not a PNG, JPEG, WebP or GIF image.');
  if (!IMAGE_TYPES.includes(file.type)) throw notAnImage;
  if (file.size > LIMITS.uploadBytes)
    throw new Error(`It is larger than the limit of ${LIMITS.uploadBytes / MEGABYTE} MB.`);
  const { upload } = await api.post<{ upload: Upload }>(path, withFile(file));
  if (IMAGE_TYPES.includes(upload.contentType)) return upload;
  await api.delete(`${path}/${upload.id}`);
  throw notAnImage;
}

/** Puts an image after the block that `position` is in, however the text moves during the upload. It replaces nothing. */
export async function addImage(editor: Editor, path: string, file: File, position: number): Promise<void> {
  let at = position;
  const follow = ({ transaction }: { transaction: Transaction }): void => void (at = transaction.mapping.map(at));
  editor.on('transaction', follow);
  const { url } = await send(path, file).finally(() => editor.off('transaction', follow));
  if (editor.isDestroyed) return;
  const image = { type: 'image', attrs: { src: url, alt: file.name.replace(/^image\.png$|\.\w+$/, '') } };
  const $at = editor.state.doc.resolve(at);
  const isBlank = $at.parent.type.name === 'paragraph' && $at.parent.childCount === 0;
  const place = isBlank || !$at.parent.isTextblock ? at : $at.after();
  editor.commands.insertContentAt(place, isBlank ? image : { type: 'paragraph', content: [image] });
}

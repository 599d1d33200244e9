import type { Editor } from '@tiptap/core';
import type { Transaction } from '@tiptap/pm/state';
import { t } from '@contract/i18n';
import { LIMITS, MEGABYTE } from '@contract/limits';
import type { Upload } from '@contract/schemas/files';
import { dataProvider } from '../../dataProvider';

export const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/webp', 'image/gif'];

async function send(assessmentId: string, file: File, isNotebook: boolean): Promise<Upload> {
  const notAnImage = new Error(t('It is not a PNG, JPEG, WebP or GIF image.'));
  if (!IMAGE_TYPES.includes(file.type)) throw notAnImage;
  if (file.size > LIMITS.uploadBytes)
    throw new Error(
      t('It is larger than the limit of {uploadBytes} MB.', { uploadBytes: LIMITS.uploadBytes / MEGABYTE }),
    );
  const { upload } = await dataProvider.call('POST /assessments/:id/uploads', {
    id: assessmentId,
    file,
    fields: isNotebook ? { notebook: 'true' } : {},
  });
  if (IMAGE_TYPES.includes(upload.contentType)) return upload;
  await dataProvider.call('DELETE /assessments/:id/uploads/:uploadId', { id: assessmentId, uploadId: upload.id });
  throw notAnImage;
}

export async function sendImage(
  assessmentId: string,
  file: File,
  isNotebook = false,
): Promise<{ src: string; alt: string }> {
  return { src: (await send(assessmentId, file, isNotebook)).url, alt: file.name.replace(/^image\.png$|\.\w+$/, '') };
}

export type Send = (file: File) => ReturnType<typeof sendImage>;

export type AddImages = (
  at: { editor: Editor; position: number },
  files: File[],
  send: Send,
  onFailure: (file: File, error: unknown) => void,
) => Promise<void>;

export const addImages: AddImages = async ({ editor, position }, files, sendOne, onFailure) => {
  for (const [index, file] of files.entries())
    await addImage(editor, sendOne(file), index === 0 ? position : editor.state.selection.to).catch((error: unknown) =>
      onFailure(file, error),
    );
};

/** Puts an image after the block that `position` is in, however the text moves during the upload. It replaces nothing. */
async function addImage(editor: Editor, sending: ReturnType<Send>, position: number): Promise<void> {
  let at = position;
  const follow = ({ transaction }: { transaction: Transaction }): void => void (at = transaction.mapping.map(at));
  editor.on('transaction', follow);
  const attrs = await sending.finally(() => editor.off('transaction', follow));
  if (editor.isDestroyed) return;
  const image = { type: 'image', attrs };
  const $at = editor.state.doc.resolve(at);
  const isBlank = $at.parent.type.name === 'paragraph' && $at.parent.childCount === 0;
  const place = isBlank || !$at.parent.isTextblock ? at : $at.after();
  editor.commands.insertContentAt(place, isBlank ? image : { type: 'paragraph', content: [image] });
}

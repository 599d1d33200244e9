import { join } from 'node:path';
import { fileTypeFromFile } from 'file-type';
import type { Context } from '../../platform/context';
import { invalid, tooLarge } from '../../platform/errors';
import { RASTER_TYPES } from '../../platform/http/transfer';
import { cleanImageTask } from './image-task';

/** Tells a received file's type from its content. An image comes back as a copy without its metadata. */
export async function inspectUpload(
  { runtime: { children }, actor }: Context,
  path: string,
  folder: string,
): Promise<{ path: string; contentType: string; printCopy?: string }> {
  const contentType =
    (await fileTypeFromFile(path).catch(() => undefined))?.mime.replace('image/apng', 'image/png') ??
    'application/octet-stream';
  if (!RASTER_TYPES.includes(contentType)) return { path, contentType };
  const [target, printCopy] = [join(folder, 'clean'), join(folder, 'print')];
  const cleaned = await children.run(cleanImageTask, { source: path, target, printCopy }, actor.companyId);
  if ('problem' in cleaned) throw cleaned.isTooLarge ? tooLarge(cleaned.problem) : invalid({ file: cleaned.problem });
  return { path: target, contentType, printCopy: cleaned.hasPrintCopy ? printCopy : undefined };
}

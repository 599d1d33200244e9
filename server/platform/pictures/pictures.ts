import { join } from 'node:path';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { fileTypeFromFile } from 'file-type';
import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import type { Context, Work } from '../context';
import { invalid } from '../errors';
import { keepWithRow } from '../files';
import { incomingFile, RASTER_TYPES } from '../http/transfer';
import { shrinkTask } from './task';

/** Receives a logo or a portrait, and stores it as a PNG together with the row that names it. */
export async function receivePicture(
  context: Context,
  request: FastifyRequest,
  kind: 'logo' | 'portrait',
  writeRow: (work: Work, storageKey: string) => Promise<void>,
): Promise<void> {
  const { files, children } = context.runtime;
  const incoming = await incomingFile(request, LIMITS.pictureBytes);
  await files.withScratch(async (folder) => {
    const source = await incoming.saveIn(folder);
    const type = (await fileTypeFromFile(source).catch(() => undefined))?.mime ?? '';
    if (!RASTER_TYPES.includes(type)) throw invalid({ file: t('Choose a PNG, JPEG, WebP or GIF image.') });
    const target = join(folder, 'picture');
    if (!(await children.run(shrinkTask, { source, target, isSquare: kind === 'portrait' }, context.actor.companyId))) {
      throw invalid({
        file: t('This image is damaged, or has more than {imagePixels} megapixels.', {
          imagePixels: LIMITS.imagePixels / 1e6,
        }),
      });
    }
    await keepWithRow(files, target, ({ storageKey }) => context.transact((work) => writeRow(work, storageKey)));
  });
}

export async function sendPicture({ runtime }: Context, response: FastifyReply, storageKey: string): Promise<void> {
  await response.type('image/png').send(await runtime.files.read(storageKey));
}

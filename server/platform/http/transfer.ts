import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { t } from '@contract/i18n';
import { MEGABYTE } from '@contract/limits';
import { storable } from '@contract/text';
import { requireClean } from '../antivirus';
import type { Context } from '../context';
import { badRequest, invalid, tooLarge } from '../errors';

export interface IncomingFile {
  name: string;
  /** The text fields that came before the file. */
  fields: Record<string, string>;
  /** Receives the content into a scratch folder. Check the caller's access first. */
  saveIn(folder: string): Promise<string>;
}

function cleanName(name: string): string {
  return (
    storable(name)
      .replace(/\p{Cc}|\p{Bidi_Control}/gu, '')
      .slice(-200)
      .trim() || 'file'
  );
}

export async function incomingFile(request: FastifyRequest, maxBytes: number): Promise<IncomingFile> {
  if (!request.isMultipart()) throw badRequest(t('Send the file as multipart/form-data.'));
  const overLimit = tooLarge(
    t('This file is larger than the limit of {maxBytes} MB.', { maxBytes: maxBytes / MEGABYTE }),
  );
  if (Number(request.headers['content-length']) > maxBytes + MEGABYTE) throw overLimit;
  const part = await request.file({ limits: { fileSize: maxBytes, files: 1, fields: 20 } }).catch(() => {
    throw badRequest(t('The multipart body could not be read.'));
  });
  if (!part) throw invalid({ file: t('Choose a file.') });

  const fields = Object.entries(part.fields).flatMap(([name, field]) =>
    field && 'value' in field ? [[name, storable(String(field.value))] as const] : [],
  );
  return {
    name: cleanName(part.filename),
    fields: Object.fromEntries(fields),
    async saveIn(folder) {
      const path = join(folder, 'incoming');
      const target = createWriteStream(path, { mode: 0o600 });
      await pipeline(part.file, target).catch((error: NodeJS.ErrnoException) => {
        // A failing disk names its system call, and is our fault rather than the sender's.
        throw error.syscall ? error : badRequest(t('The upload broke off before the end of the file.'));
      });
      if (part.file.truncated) throw overLimit;
      const antivirus = request.context?.runtime.config.clamavUrl;
      if (antivirus) await requireClean(antivirus, path);
      return path;
    },
  };
}

export const RASTER_TYPES = ['image/png', 'image/jpeg', 'image/webp', 'image/gif'];

export interface OutgoingFile {
  name: string;
  contentType: string;
  storageKey: string;
  size: number;
  /** For a PDF that the portal made itself, which one of its own pages shows in a frame. */
  isFramed?: boolean;
}

/** Sends a stored file, as an attachment unless it is a raster image. */
export async function sendFile(context: Context, response: FastifyReply, file: OutgoingFile): Promise<void> {
  const disposition = file.isFramed || RASTER_TYPES.includes(file.contentType) ? 'inline' : 'attachment';
  if (file.isFramed) response.header('content-security-policy', "frame-ancestors 'self'");
  const content = await context.runtime.files.read(file.storageKey);
  await response
    .type(file.contentType)
    .header('content-length', file.size)
    .header('content-disposition', dispositionOf(disposition, file.name))
    .send(content);
}

export function dispositionOf(disposition: 'inline' | 'attachment', name: string): string {
  const plainName = name.replace(/[^\w .()-]/g, '_');
  const fullName = encodeURIComponent(name).replace(/['()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return `${disposition}; filename="${plainName}"; filename*=UTF-8''${fullName}`;
}

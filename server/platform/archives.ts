import { createReadStream, createWriteStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { createGunzip } from 'node:zlib';
import { extract } from 'tar-stream';
import yauzl from 'yauzl';
import { t } from '@contract/i18n';
import { MEGABYTE } from '@contract/limits';
import { UnreadableFile } from './unreadable';

// Scanners repeat themselves, and a real file can shrink 200 times. Far beyond that is a bomb.
const MOST_EXPANSION = 400;
const ALWAYS_ALLOWED_BYTES = 10 * MEGABYTE;
const NOT_CONTENT = /\/$|(^|\/)(\.|__MACOSX\/)/;

interface Caps {
  bytes: number;
  files: number;
}

export interface Unpacked {
  path: string;
  /** In the archive. */
  name?: string;
}

type Entry = { name: string; content: Readable };

async function headOf(path: string, length: number): Promise<Buffer> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length).finally(() => file.close());
  return buffer.subarray(0, bytesRead);
}

function capped(archiveBytes: number, mostBytes: number): (content: AsyncIterable<Buffer>) => AsyncGenerator<Buffer> {
  const most = Math.min(mostBytes, Math.max(ALWAYS_ALLOWED_BYTES, archiveBytes * MOST_EXPANSION));
  const limit =
    most === mostBytes
      ? t('the limit of {mostBytes} MB', { mostBytes: mostBytes / MEGABYTE })
      : t('{expansion} times its size', { expansion: MOST_EXPANSION });
  let total = 0;
  return async function* (content) {
    for await (const chunk of content) {
      if ((total += chunk.length) > most)
        throw new UnreadableFile(t('This archive unpacks to more than {limit}.', { limit }));
      yield chunk;
    }
  };
}

async function* zipEntries(path: string): AsyncGenerator<Entry> {
  const zip = await promisify<string, yauzl.Options, yauzl.ZipFile>(yauzl.open)(path, {
    lazyEntries: true,
    autoClose: false,
  });
  const next = (): Promise<yauzl.Entry | undefined> =>
    new Promise((resolve, reject) =>
      zip.removeAllListeners().once('entry', resolve).once('end', resolve).once('error', reject).readEntry(),
    );
  try {
    for (let entry = await next(); entry; entry = await next()) {
      if (entry.isEncrypted()) throw new UnreadableFile(t('This archive has a password. Unpack it first.'));
      if (!NOT_CONTENT.test(entry.fileName))
        yield {
          name: entry.fileName,
          content: await promisify<yauzl.Entry, Readable>(zip.openReadStream.bind(zip))(entry),
        };
    }
  } finally {
    zip.close();
  }
}

async function* tarEntries(path: string): AsyncGenerator<Entry> {
  const tar = extract();
  createReadStream(path).pipe(tar);
  for await (const entry of tar) {
    const name = entry.header.name.replace(/^\.\//, '');
    if (entry.header.type === 'file' && !NOT_CONTENT.test(name)) yield { name, content: entry as unknown as Readable };
    else entry.resume();
  }
}

/**
 * The plain files in an upload: itself, or what its gzip, tar or zip holds. A workbook is one file. An entry's name
 * never becomes a path.
 */
export async function unpack(source: string, folder: string, caps: Caps): Promise<Unpacked[]> {
  const { size } = await stat(source);
  const files: Unpacked[] = [];
  async function keep(entries: AsyncIterable<Entry>): Promise<void> {
    const cap = capped(size, caps.bytes);
    for await (const { name, content } of entries) {
      const path = join(folder, `unpacked-${files.length}`);
      if (files.push({ path, name }) > caps.files)
        throw new UnreadableFile(
          t('This archive holds more than {files, plural, one {# file} other {# files}}.', { files: caps.files }),
        );
      await pipeline(content, cap, createWriteStream(path));
    }
  }
  try {
    let path = source;
    if ((await headOf(path, 2)).toString('hex') === '1f8b') {
      path = join(folder, 'inflated');
      await pipeline(createReadStream(source), createGunzip(), capped(size, caps.bytes), createWriteStream(path));
    }
    const head = await headOf(path, 262);
    if (/^504b(0304|0506)/.test(head.toString('hex', 0, 4))) await keep(zipEntries(path));
    else if (head.toString('latin1', 257) === 'ustar') await keep(tarEntries(path));
    else return [{ path }];
    if (files.some(({ name }) => name === '[Content_Types].xml')) return [{ path }];
  } catch (error) {
    // A failing disk names its system call, and is no fault of the file.
    throw error instanceof UnreadableFile || (error as NodeJS.ErrnoException).syscall === 'write'
      ? error
      : new UnreadableFile(t('This archive is damaged or cut off.'));
  }
  if (files.length === 0) throw new UnreadableFile(t('This archive is empty.'));
  return files;
}

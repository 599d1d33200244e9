import { createReadStream, createWriteStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { createGunzip } from 'node:zlib';
import yauzl from 'yauzl';
import { LIMITS, MEGABYTE } from '@contract/limits';
import { UnreadableScan } from './formats/format';

// Scanners repeat themselves, and a real file can shrink 200 times. Far beyond that is a bomb.
const MOST_EXPANSION = 400;
const ALWAYS_ALLOWED_BYTES = 10 * MEGABYTE;
const MOST_ENTRIES = 200;
const NOT_CONTENT = /\/$|(^|\/)(\.|__MACOSX\/)/;

async function magicOf(path: string): Promise<string> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(4), 0, 4).finally(() => file.close());
  return buffer.toString('hex');
}

function capped(archiveBytes: number): (content: AsyncIterable<Buffer>) => AsyncGenerator<Buffer> {
  const most = Math.min(LIMITS.scanBytes, Math.max(ALWAYS_ALLOWED_BYTES, archiveBytes * MOST_EXPANSION));
  const limit =
    most === LIMITS.scanBytes ? `the limit of ${LIMITS.scanBytes / MEGABYTE} MB` : `${MOST_EXPANSION} times its size`;
  let total = 0;
  return async function* (content) {
    for await (const chunk of content) {
      if ((total += chunk.length) > most) throw new UnreadableScan(`This archive unpacks to more than ${limit}.`);
      yield chunk;
    }
  };
}

async function* entriesOf(path: string): AsyncGenerator<{ name: string; content: Readable }> {
  const zip = await promisify<string, yauzl.Options, yauzl.ZipFile>(yauzl.open)(path, {
    lazyEntries: true,
    autoClose: false,
  });
  const next = (): Promise<yauzl.Entry | undefined> =>
    new Promise((resolve, reject) =>
      zip.removeAllListeners().once('entry', resolve).once('end', resolve).once('error', reject).readEntry(),
    );
  try {
    if (zip.entryCount > MOST_ENTRIES) throw new UnreadableScan(`This archive holds more than ${MOST_ENTRIES} files.`);
    for (let entry = await next(); entry; entry = await next()) {
      if (entry.isEncrypted()) throw new UnreadableScan('This archive has a password. Unpack it first.');
      if (entry.fileName === '[Content_Types].xml')
        throw new UnreadableScan('This is an Office file. Save a spreadsheet as CSV to import it.');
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

/** The plain files in an upload: itself, or what its gzip or zip holds. An entry's name never becomes a path. */
export async function unpack(source: string, folder: string): Promise<{ path: string; name?: string }[]> {
  const magic = await magicOf(source);
  if (!/^(1f8b|504b0304|504b0506)/.test(magic)) return [{ path: source }];
  const cap = capped((await stat(source)).size);
  const files: { path: string; name?: string }[] = [];
  const add = (name?: string): NodeJS.WritableStream => {
    files.push({ path: join(folder, `unpacked-${files.length}`), name });
    return createWriteStream(files.at(-1)?.path ?? '');
  };
  try {
    if (magic.startsWith('1f8b')) await pipeline(createReadStream(source), createGunzip(), cap, add());
    else for await (const { name, content } of entriesOf(source)) await pipeline(content, cap, add(name));
  } catch (error) {
    // A failing disk names its system call, and is no fault of the file.
    throw error instanceof UnreadableScan || (error as NodeJS.ErrnoException).syscall === 'write'
      ? error
      : new UnreadableScan('This archive is damaged or cut off.');
  }
  if (files.length === 0) throw new UnreadableScan('This archive is empty.');
  return files;
}

import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, open, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { isDeepStrictEqual } from 'node:util';
import { createGunzip, createGzip } from 'node:zlib';
import { Decrypter, Encrypter } from 'age-encryption';
import { extract, pack } from 'tar-stream';
import { moveDurably } from '../../platform/disk';
import { messageOf, StartError } from '../../platform/errors';

// A gzipped tar file, inside the age format if it has a passphrase, so that common tools open it too.

const CHECKSUMS = 'checksums.json';
const SAFE_NAME = /^(((database|files)\/)?\w[\w.-]*|fonts\/[^/\\]+\.\w+)$/;
const AGE_START = 'age-encryption.org/';

export interface Entry {
  name: string;
  size: number;
  content: Readable;
}

type Bytes = AsyncIterable<Uint8Array>;
const toWeb = (bytes: Bytes): ReadableStream<Uint8Array> =>
  Readable.toWeb(Readable.from(bytes, { objectMode: false })) as ReadableStream<Uint8Array>;

async function* hashed(content: Bytes, done: (sha256: string) => void): Bytes {
  const hash = createHash('sha256');
  for await (const piece of content) {
    hash.update(piece);
    yield piece;
  }
  done(hash.digest('hex'));
}

async function* encrypted(bytes: Bytes, passphrase: string): Bytes {
  const encrypter = new Encrypter();
  encrypter.setPassphrase(passphrase);
  yield* (await encrypter.encrypt(toWeb(bytes))) as unknown as Bytes;
}

async function* decrypted(bytes: Bytes, passphrase: string): Bytes {
  const decrypter = new Decrypter();
  decrypter.addPassphrase(passphrase);
  yield* (await decrypter.decrypt(toWeb(bytes)).catch(() => {
    throw new StartError('The passphrase does not open this backup.');
  })) as unknown as Bytes;
}

/** The file appears whole or not at all. */
export async function writeArchive(path: string, entries: AsyncIterable<Entry>, passphrase?: string): Promise<void> {
  const partial = `${path}.partial`;
  const tar = pack();
  async function fill(): Promise<void> {
    const checksums: Record<string, string> = {};
    for await (const { name, size, content } of entries) {
      const entry = tar.entry({ name, size, mode: 0o600 }) as unknown as NodeJS.WritableStream;
      await pipeline(
        hashed(content, (sha256) => (checksums[name] = sha256)),
        entry,
      );
    }
    tar.entry({ name: CHECKSUMS, mode: 0o600 }, JSON.stringify(checksums));
    tar.finalize();
  }
  try {
    await Promise.all([
      pipeline(
        tar as unknown as Bytes,
        createGzip({ level: 3 }),
        (bytes: Bytes) => (passphrase ? encrypted(bytes, passphrase) : bytes),
        createWriteStream(partial, { mode: 0o600 }),
      ),
      fill().catch((error: Error) => tar.destroy(error)),
    ]);
    await moveDurably(partial, path);
  } catch (error) {
    await rm(partial, { force: true });
    throw new StartError(`The backup could not be written: ${messageOf(error)}`);
  }
}

export async function isEncrypted(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(AGE_START.length)).finally(() => file.close());
  return buffer.toString() === AGE_START;
}

async function unpack(path: string, folder: string, passphrase?: string): Promise<void> {
  const isLocked = await isEncrypted(path);
  if (isLocked && !passphrase) throw new StartError('This backup is encrypted. Set BACKUP_PASSPHRASE.');
  const tar = extract();
  const found: Record<string, string> = {};
  async function store(): Promise<void> {
    for await (const entry of tar) {
      const { name, type } = entry.header;
      if (type !== 'file' || !SAFE_NAME.test(name)) throw new Error(`It holds ${JSON.stringify(name)}.`);
      await mkdir(dirname(join(folder, name)), { recursive: true, mode: 0o700 });
      await pipeline(
        hashed(entry as unknown as Bytes, (sha256) => name !== CHECKSUMS && (found[name] = sha256)),
        createWriteStream(join(folder, name), { mode: 0o600 }),
      );
    }
  }
  await Promise.all([
    store(),
    pipeline(
      createReadStream(path),
      (bytes: Bytes) => (isLocked && passphrase ? decrypted(bytes, passphrase) : bytes),
      createGunzip(),
      tar as unknown as NodeJS.WritableStream,
    ),
  ]);
  const listed: unknown = JSON.parse(await readFile(join(folder, CHECKSUMS), 'utf8').catch(() => 'null'));
  if (!isDeepStrictEqual(listed, found)) throw new Error('Its contents do not match its checksums.');
}

/** Unpacks an archive into a folder, and refuses one that is not exactly as it was written. */
export async function readArchive(path: string, folder: string, passphrase?: string): Promise<void> {
  await unpack(path, folder, passphrase).catch((error: NodeJS.ErrnoException) => {
    if (error instanceof StartError) throw error;
    if (error.syscall) throw new StartError(`The backup could not be unpacked: ${error.message}`);
    throw new StartError(`${path} is damaged, or is not a Sallyport backup: ${messageOf(error)}`);
  });
}

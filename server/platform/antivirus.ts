import { createReadStream } from 'node:fs';
import { connect } from 'node:net';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { t } from '@contract/i18n';
import { ApiError, invalid, messageOf, tooLarge } from './errors';

const PATIENCE_MS = 120_000;

/** clamd's INSTREAM command: each piece behind its length, then a length of zero. */
async function* streamCommand(pieces: AsyncIterable<Buffer> | Buffer[]): AsyncGenerator<Buffer> {
  yield Buffer.from('zINSTREAM\0');
  for await (const piece of pieces) {
    const length = Buffer.alloc(4);
    length.writeUInt32BE(piece.length);
    yield Buffer.concat([length, piece]);
  }
  yield Buffer.alloc(4);
}

function ask(address: string, command: Readable): Promise<string> {
  const { protocol, hostname, port, pathname } = new URL(address);
  const socket =
    protocol === 'unix:' ? connect(pathname) : connect(Number(port || 3310), hostname.replace(/^\[|\]$/g, ''));
  return new Promise<string>((resolve, reject) => {
    let answer = '';
    socket.setTimeout(PATIENCE_MS, () => reject(new Error(t('It did not answer in time.'))));
    socket.on('error', reject).on('close', () => reject(new Error(t('It closed the connection.'))));
    socket.setEncoding('utf8').on('data', (text: string) => {
      answer += text;
      if (answer.endsWith('\0')) resolve(answer.slice(0, -1));
    });
    command.on('error', reject).pipe(socket, { end: false });
  }).finally(() => {
    command.destroy();
    socket.destroy();
  });
}

let tooDeep: Buffer | undefined;

/**
 * By default clamd answers OK for a file that it gave up on, and no command tells its settings. So it is shown a file
 * that is packed more deeply than any setting allows.
 */
async function requireAlerts(address: string): Promise<void> {
  tooDeep ??= Array.from({ length: 120 }).reduce<Buffer>((inner) => gzipSync(inner), Buffer.from('The portal’s probe'));
  const answer = await ask(address, Readable.from(streamCommand([tooDeep])));
  if (answer === 'stream: OK')
    throw new Error('clamd passes files that it has not scanned. Put “AlertExceedsMax yes” in clamd.conf.');
  if (!answer.endsWith(' FOUND')) throw new Error(answer);
}

export async function examineAntivirus(address: string): Promise<string> {
  await requireAlerts(address);
  return t('{address}. It reports what it cannot scan.', {
    address: await ask(address, Readable.from(['zVERSION\0'])),
  });
}

/** Refuses a file that ClamAV objects to, and one that it could not check. */
export async function requireClean(address: string, path: string): Promise<void> {
  const answer = await requireAlerts(address)
    .then(() => ask(address, Readable.from(streamCommand(createReadStream(path)))))
    .catch(messageOf);
  if (answer === 'stream: OK') return;
  if (/size limit exceeded|Heuristics\.Limits\.Exceeded/.test(answer))
    throw tooLarge(
      t('This file is too large, or too deeply packed, for the virus scanner to check, so it was not stored.'),
    );
  const threat = /^stream: (.+) FOUND$/.exec(answer)?.[1];
  if (threat)
    throw invalid({ file: t('The virus scanner found {threat} in this file, so it was not stored.', { threat }) });
  const advice = answer.includes('AlertExceedsMax')
    ? t('The operator must set its AlertExceedsMax.')
    : t('Try again later.');
  const refusal = new ApiError(
    503,
    'antivirus-down',
    t('The virus scanner could not check this file. {advice}', { advice }),
  );
  throw Object.assign(refusal, { cause: new Error(`CLAMAV_URL: ${answer}`) });
}

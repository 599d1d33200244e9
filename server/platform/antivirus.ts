import { createReadStream } from 'node:fs';
import { connect } from 'node:net';
import { Readable } from 'node:stream';
import { ApiError, invalid, messageOf, tooLarge } from './errors';

const PATIENCE_MS = 120_000;

/** clamd's INSTREAM command: each piece behind its length, then a length of zero. */
async function* streamCommand(path: string): AsyncGenerator<Buffer> {
  yield Buffer.from('zINSTREAM\0');
  for await (const piece of createReadStream(path) as AsyncIterable<Buffer>) {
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
    socket.setTimeout(PATIENCE_MS, () => reject(new Error('It did not answer in time.')));
    socket.on('error', reject).on('close', () => reject(new Error('It closed the connection.')));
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

export const antivirusVersion = (address: string): Promise<string> => ask(address, Readable.from(['zVERSION\0']));

/** Refuses a file that ClamAV objects to, and one that it could not check. */
export async function requireClean(address: string, path: string): Promise<void> {
  const answer = await ask(address, Readable.from(streamCommand(path))).catch(messageOf);
  if (answer === 'stream: OK') return;
  const threat = /^stream: (.+) FOUND$/.exec(answer)?.[1];
  if (threat) throw invalid({ file: `The virus scanner found ${threat} in this file, so it was not stored.` });
  if (answer.includes('size limit exceeded')) throw tooLarge('This file is larger than the virus scanner accepts.');
  const refusal = new ApiError(503, 'antivirus-down', 'The virus scanner could not check this file. Try again later.');
  throw Object.assign(refusal, { cause: new Error(`CLAMAV_URL: ${answer}`) });
}

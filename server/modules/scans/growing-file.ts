import { open } from 'node:fs/promises';
import { StringDecoder } from 'node:string_decoder';
import { setTimeout as sleep } from 'node:timers/promises';

const PIECE_BYTES = 256 * 1024;
const POLL_MS = 20;

/** A file's lines, some at a time, while another process may still be adding to it. */
export async function* linesOf(path: string, isWhole: () => boolean = () => true): AsyncGenerator<string[]> {
  const file = await open(path, 'a+');
  const [piece, decoder] = [Buffer.alloc(PIECE_BYTES), new StringDecoder()];
  try {
    for (let [position, rest] = [0, '']; ;) {
      // Asked before the read, which could otherwise miss the last lines.
      const wasWhole = isWhole();
      const { bytesRead } = await file.read(piece, 0, PIECE_BYTES, position);
      if (bytesRead === 0 && wasWhole) return;
      position += bytesRead;
      const lines = (rest + decoder.write(piece.subarray(0, bytesRead))).split('\n');
      rest = lines.pop() ?? '';
      yield lines;
      if (bytesRead === 0) await sleep(POLL_MS);
    }
  } finally {
    await file.close();
  }
}

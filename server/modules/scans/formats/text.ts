import { createReadStream } from 'node:fs';

function encodingOf([first, second]: Buffer): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

/** A file's text from its first character that is not white space: UTF-8 unless a byte order mark says UTF-16. */
export async function* textOf(path: string): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let hasBegun = false;
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    decoder ??= new TextDecoder(encodingOf(chunk));
    const decoded = decoder.decode(chunk, { stream: true });
    const piece: string = hasBegun ? decoded : decoded.trimStart();
    hasBegun ||= piece !== '';
    if (piece) yield piece;
  }
}

export async function startOf(path: string): Promise<string> {
  for await (const piece of textOf(path)) return piece;
  return '';
}

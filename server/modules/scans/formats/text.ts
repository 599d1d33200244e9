import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { DecodeStream } from 'encoding-sniffer';

/** ScoutSuite writes its JSON as an assignment in a script. */
const BEFORE_CONTENT = /^\s*(scoutsuite_results\s*=\s*)?/;

/** An XML or JSON file's text, from where its content begins. It is UTF-8 unless the file says otherwise. */
export async function* textOf(path: string): AsyncGenerator<string> {
  const decoded = pipeline(createReadStream(path), new DecodeStream({ defaultEncoding: 'utf-8' }), () => undefined);
  let hasBegun = false;
  for await (const chunk of decoded as AsyncIterable<string>) {
    const piece: string = hasBegun ? chunk : chunk.replace(BEFORE_CONTENT, '');
    hasBegun ||= piece !== '';
    if (piece) yield piece;
  }
}

export async function startOf(path: string): Promise<string> {
  for await (const piece of textOf(path)) return piece;
  return '';
}

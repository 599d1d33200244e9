import { ZxcvbnFactory } from '@zxcvbn-ts/core';
import { adjacencyGraphs, dictionary } from '@zxcvbn-ts/language-common';

// The word lists are large: the browser loads this file on demand, and the server in a child process.
const zxcvbn = new ZxcvbnFactory({ dictionary, graphs: adjacencyGraphs });

/** From 0 to 4. `ownWords` are those that someone who knows the person would try first. */
export function scorePassword(password: string, ownWords: string[]): number {
  const words = ownWords.flatMap((text) => [text, ...text.split(/[^\p{L}\p{N}]+/u)]);
  return zxcvbn.check(password, ['sallyport', ...words]).score;
}

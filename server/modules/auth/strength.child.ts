import { ZxcvbnFactory } from '@zxcvbn-ts/core';
import { adjacencyGraphs, dictionary } from '@zxcvbn-ts/language-common';
import { serveTask } from '../../platform/children';
import { strengthTask } from './strength-task';

const zxcvbn = new ZxcvbnFactory({ dictionary, graphs: adjacencyGraphs });

serveTask(strengthTask, ({ password, ownWords }) => {
  const words = ownWords.flatMap((text) => [text, ...text.split(/[^\p{L}\p{N}]+/u)]);
  return Promise.resolve(zxcvbn.check(password, ['sallyport', ...words]).score);
});

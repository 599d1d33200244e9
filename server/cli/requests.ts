import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Config } from '../platform/config';
import type { Runtime } from '../platform/context';
import { writeDurably } from '../platform/disk';
import { loggable, messageOf, StartError } from '../platform/errors';
import { isInUse } from '../platform/folder-lock';

// A running portal has the embedded database to itself, so other commands ask it through files in the data folder.
// Whoever can write there holds the database and its key anyway.

const POLL_MS = 250;
const PATIENCE_MS = 30_000;
const folderOf = (config: Config): string => join(config.dataDir, 'requests');

export type RequestKind = 'recover' | 'dump' | 'examine';
export type Answerers = Record<RequestKind, (runtime: Runtime, argument: string) => Promise<string>>;
type Answer = { result: string } | { problem: string };

async function answerWaiting(runtime: Runtime, answerers: Answerers): Promise<void> {
  const folder = folderOf(runtime.config);
  for (const name of existsSync(folder) ? await readdir(folder) : []) {
    if (!name.endsWith('.request')) continue;
    const path = join(folder, name);
    const [kind, argument] = JSON.parse(await readFile(path, 'utf8').finally(() => rm(path))) as [RequestKind, string];
    const answer: Answer = await answerers[kind](runtime, argument).then(
      (result) => ({ result }),
      (error: unknown) => ({ problem: messageOf(loggable(error)) }),
    );
    await writeDurably(path.replace(/request$/, 'answer'), JSON.stringify(answer));
  }
}

/** Answers other commands until the process ends. */
export async function answerRequests(runtime: Runtime, answerers: Answerers): Promise<void> {
  for (;;) {
    await answerWaiting(runtime, answerers).catch((error: unknown) =>
      runtime.log.error({ err: error }, 'A command could not be answered'),
    );
    await setTimeout(POLL_MS, undefined, { ref: false });
  }
}

export async function askRunningPortal(config: Config, kind: RequestKind, argument = ''): Promise<string> {
  const path = join(folderOf(config), randomUUID());
  await writeDurably(`${path}.request`, JSON.stringify([kind, argument]));
  try {
    for (let waited = 0; !existsSync(`${path}.answer`); waited += POLL_MS) {
      if (waited >= PATIENCE_MS && existsSync(`${path}.request`))
        throw new StartError('The running portal did not answer. Run this as the account that runs the portal.');
      if (!isInUse(config.dataDir)) throw new StartError('The portal stopped before it had answered. Try again.');
      await setTimeout(POLL_MS);
    }
    const answer = JSON.parse(await readFile(`${path}.answer`, 'utf8')) as Answer;
    if ('problem' in answer) throw new StartError(answer.problem);
    return answer.result;
  } finally {
    for (const ending of ['request', 'answer']) await rm(`${path}.${ending}`, { force: true });
  }
}

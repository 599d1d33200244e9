import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { recoverAccount } from '../flows/recover';
import { requireOwnData } from '../modules/firm';
import { systemClock } from '../platform/clock';
import type { Config } from '../platform/config';
import { systemContext, type Runtime } from '../platform/context';
import { openDatabase } from '../platform/database/open';
import { writeDurably } from '../platform/disk';
import { loggable, messageOf, StartError } from '../platform/errors';
import { lockFolder } from '../platform/folder-lock';
import { assemblePortal } from './portal';

// A running portal has the embedded database to itself, so it is asked through files in the data folder.
// Whoever can write there holds the database and its key anyway.

const POLL_MS = 500;
const PATIENCE_MS = 30_000;
const folderOf = (config: Config): string => join(config.dataDir, 'recovery');

type Answer = { link: string } | { problem: string };

async function recoverIn(runtime: Runtime, email: string): Promise<string> {
  return (await systemContext(runtime)).transact((work) => recoverAccount(work, email));
}

async function answerWaiting(runtime: Runtime): Promise<void> {
  const folder = folderOf(runtime.config);
  for (const name of existsSync(folder) ? await readdir(folder) : []) {
    if (!name.endsWith('.request')) continue;
    const path = join(folder, name);
    const email = await readFile(path, 'utf8');
    await rm(path);
    const answer: Answer = await recoverIn(runtime, email).then(
      (link) => ({ link }),
      (error: unknown) => ({ problem: messageOf(loggable(error)) }),
    );
    await writeDurably(path.replace(/request$/, 'answer'), JSON.stringify(answer));
  }
}

/** Answers `sallyport recover` until the process ends. */
export async function answerRecoveries(runtime: Runtime): Promise<void> {
  // Nobody is waiting for what was asked before this start.
  await rm(folderOf(runtime.config), { recursive: true, force: true });
  for (;;) {
    await answerWaiting(runtime).catch((error: unknown) => runtime.log.error({ err: error }, 'A recovery failed'));
    await setTimeout(POLL_MS, undefined, { ref: false });
  }
}

async function askRunningPortal(config: Config, email: string): Promise<string> {
  const path = join(folderOf(config), randomUUID());
  await writeDurably(`${path}.request`, email);
  try {
    for (let waited = 0; !existsSync(`${path}.answer`); waited += POLL_MS) {
      if (waited >= PATIENCE_MS)
        throw new StartError('The running portal did not answer. Run this as the account that runs the portal.');
      await setTimeout(POLL_MS);
    }
    const answer = JSON.parse(await readFile(`${path}.answer`, 'utf8')) as Answer;
    if ('problem' in answer) throw new StartError(answer.problem);
    return answer.link;
  } finally {
    for (const ending of ['request', 'answer']) await rm(`${path}.${ending}`, { force: true });
  }
}

async function recoverStopped(config: Config, email: string): Promise<string> {
  const { runtime, close } = await assemblePortal(config, await openDatabase(config), systemClock);
  try {
    await requireOwnData(await systemContext(runtime));
    return await recoverIn(runtime, email);
  } finally {
    await close();
  }
}

function tryLock(dataDir: string): (() => void) | undefined {
  try {
    return lockFolder(dataDir);
  } catch {
    return undefined;
  }
}

export async function recover(config: Config, email: string): Promise<void> {
  if (!existsSync(join(config.dataDir, 'lock')))
    throw new StartError(`${config.dataDir} holds no portal. Name its data folder with --data.`);
  const unlock = tryLock(config.dataDir);
  const link = unlock ? await recoverStopped(config, email).finally(unlock) : await askRunningPortal(config, email);
  console.log(
    `${unlock ? 'Start the portal, then choose' : 'Choose'} a new password and authenticator with this link. It works once, within an hour:\n${link}`,
  );
}

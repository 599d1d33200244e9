import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { recoverAccount } from '../flows/people/recover-account';
import { requireOwnData } from '../modules/firm';
import { systemClock } from '../platform/clock';
import type { Config } from '../platform/config';
import { systemContext, type Runtime } from '../platform/context';
import { StartError } from '../platform/errors';
import { tryLockFolder } from '../platform/folder-lock';
import { assemblePortal } from './portal';
import { askRunningPortal } from './requests';
import { openForUpgrade } from './upgrade';

export async function recoverIn(runtime: Runtime, email: string): Promise<string> {
  return (await systemContext(runtime)).transact((work) => recoverAccount(work, email));
}

async function recoverStopped(config: Config, email: string): Promise<string> {
  const { runtime, close } = await assemblePortal(config, await openForUpgrade(config), systemClock);
  try {
    await requireOwnData(await systemContext(runtime));
    return await recoverIn(runtime, email);
  } finally {
    await close();
  }
}

export async function recover(config: Config, email: string): Promise<void> {
  if (!existsSync(join(config.dataDir, 'lock')))
    throw new StartError(`${config.dataDir} holds no portal. Name its data folder with --data.`);
  const unlock = tryLockFolder(config.dataDir);
  const link = unlock
    ? await recoverStopped(config, email).finally(unlock)
    : await askRunningPortal(config, 'recover', email);
  console.log(
    `${unlock ? 'Start the portal, then choose' : 'Choose'} a new password and authenticator with this link. It works once, within an hour:\n${link}`,
  );
}

import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { ACCOUNTS_FILE, foundDemo, isUnfinishedDemo, openEarly } from '../demo';
import { foundFirm, setupLink } from '../flows/people/found-firm';
import { requireOwnData } from '../modules/firm';
import { systemClock } from '../platform/clock';
import { localUrl, type Config } from '../platform/config';
import { systemContext } from '../platform/context';
import { lockName } from '../platform/database/sql';
import { messageOf, StartError } from '../platform/errors';
import { lockFolder } from '../platform/folder-lock';
import { assemblePortal, type Portal } from './portal';
import { recoverIn } from './recover';
import { answerRequests, type Answerers } from './requests';
import { openForUpgrade } from './upgrade';

const ANSWERERS: Answerers = {
  recover: recoverIn,
  dump: async ({ database }, folder) => (await import('./backup/snapshot')).writeSnapshot(database, folder),
  examine: async ({ config, database }) => (await import('./doctor')).examineDatabase(config, database),
};

function cannotListen({ host, port }: Config, error: NodeJS.ErrnoException): StartError {
  return new StartError(
    error.code === 'EADDRINUSE'
      ? `Port ${port} is in use. Choose another with --port.`
      : `Sallyport cannot listen on ${host}, port ${port}: ${messageOf(error)}`,
  );
}

/** Tries the port before the slow part of a start, and learns which one `--port 0` stands for. */
async function choosePort(config: Config): Promise<void> {
  const probe = createServer().listen(config.port, config.host);
  await once(probe, 'listening').catch((error: Error) => Promise.reject(cannotListen(config, error)));
  config.port = (probe.address() as AddressInfo).port;
  if (!config.hasPublicUrl) config.publicUrl = localUrl(config.host, config.port);
  await new Promise((resolve) => probe.close(resolve));
}

async function prepareFirm({ runtime }: Portal): Promise<void> {
  const context = await systemContext(runtime);
  if (await requireOwnData(context)) return;
  if (!runtime.config.demo) {
    return context.transact(async (work) => {
      // Several processes may start on one empty database.
      await lockName(work.db, 'founding');
      if (!(await requireOwnData(work))) await foundFirm(work, { name: 'Sallyport', isDemo: false });
    });
  }
  await foundDemo(runtime);
}

async function announce({ runtime }: Portal): Promise<void> {
  const { config } = runtime;
  const link = await setupLink(await systemContext(runtime));
  console.log(`Sallyport is running at ${config.publicUrl}`);
  if (config.demo)
    console.log(`Pick an account on the sign-in page. They are also in ${ACCOUNTS_FILE} in ${config.dataDir}`);
  if (link) console.log(`Create the first admin with this link, which works once:\n${link}`);
}

/** Runs a portal until SIGTERM or SIGINT. */
export async function serve(config: Config): Promise<void> {
  const unlock = lockFolder(config.dataDir);
  await choosePort(config);
  if (!config.databaseUrl) await (await import('../platform/database/ready-made')).unpackReadyMade(config.dataDir);
  const portal = await assemblePortal(config, await openForUpgrade(config), systemClock);
  try {
    await prepareFirm(portal);
    const isUnfinished = config.demo && (await isUnfinishedDemo(portal.runtime.database.db));
    const finishDemo = isUnfinished ? openEarly(portal.app, portal.runtime) : undefined;
    const stopping = new AbortController();
    const stopped = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]).then(() => stopping.abort());
    await portal.app
      .listen({ host: config.host, port: config.port })
      .catch((error: Error) => Promise.reject(cannotListen(config, error)));
    if (finishDemo) {
      console.log(`Making the sample firm… You can already sign in at ${config.publicUrl}`);
      await finishDemo(stopping.signal);
      if (stopping.signal.aborted) return;
    }
    await portal.runtime.jobs.startWorkers();
    void answerRequests(portal.runtime, ANSWERERS);
    await announce(portal);
    await stopped;
  } finally {
    await portal.close();
    unlock();
  }
}

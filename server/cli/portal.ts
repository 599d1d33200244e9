import type { FastifyInstance } from 'fastify';
import { dateIn } from '@contract/dates';
import { demoModule } from '../demo';
import { authenticate } from '../modules/auth';
import { createChildren } from '../platform/children';
import type { Clock } from '../platform/clock';
import type { Config } from '../platform/config';
import { systemContext, type Runtime } from '../platform/context';
import type { Database } from '../platform/database/database';
import { migrate } from '../platform/database/migrate';
import { createStatementCache } from '../platform/database/prepared';
import { foreignKeys } from '../platform/database/references';
import { lockName } from '../platform/database/sql';
import { openFileStore } from '../platform/files';
import { withHistory } from '../platform/history/routes';
import { openApiRoute } from '../platform/http/api';
import { createGuard } from '../platform/http/guard';
import { keptRepliesUpkeep } from '../platform/http/idempotency';
import { serveMetrics } from '../platform/http/metrics';
import type { Route } from '../platform/http/route';
import { createHttpServer, mountRoutes } from '../platform/http/server';
import { openJobQueue } from '../platform/jobs/queue';
import { eventsRoute } from '../platform/live';
import { createMailer } from '../platform/mail/mailer';
import type { Module } from '../platform/module';
import { resourcesWith, withSharedRoutes } from '../platform/resource/everywhere';
import { buildSearchIndexes } from '../platform/resource/search-index';
import { openSecrets } from '../platform/secrets';
import { openSignals } from '../platform/signals';
import { customerExportRoute } from '../reads/customer-export';
import { firm } from '../schema/firm';
import { loadModules } from './modules';

export interface Portal {
  app: FastifyInstance;
  runtime: Runtime;
  routes: Route[];
  /** Closes the database too. */
  close(): Promise<void>;
}

/** Migrates the database and puts a portal together on it. It does not listen yet, and runs no jobs. */
export async function assemblePortal(config: Config, database: Database, clock: Clock): Promise<Portal> {
  await migrate(database);
  const modules: Module[] = [
    { routes: [openApiRoute] },
    keptRepliesUpkeep,
    ...(await loadModules()),
    ...(config.demo ? [demoModule] : []),
  ];
  const app = createHttpServer(config);
  const runtime: Runtime = {
    config,
    clock,
    database,
    statements: createStatementCache(database),
    log: app.log,
    files: await openFileStore(config),
    secrets: await openSecrets(config),
    mailer: createMailer(config, () => runtime),
    children: createChildren(),
    signals: await openSignals(database, app.log),
    jobs: await openJobQueue({
      database,
      jobs: modules.flatMap(({ jobs = [] }) => jobs),
      routines: modules.flatMap(({ routines = [] }) => routines),
      runtime: () => runtime,
    }),
    async today() {
      const [row] = await database.db.select({ timeZone: firm.timeZone }).from(firm);
      return dateIn(row?.timeZone ?? 'UTC', clock.now());
    },
  };
  const declared = modules.flatMap((module) => module.routes ?? []);
  await database.transaction((tx) => buildSearchIndexes(tx, [...resourcesWith(declared, 'lists').values()]));
  await (
    await systemContext(runtime)
  ).transact(async (work) => {
    // Several processes may start at once.
    await lockName(work.db, 'install');
    for (const module of modules) await module.install?.(work);
  });
  const served = withSharedRoutes([...declared, eventsRoute(modules, authenticate), customerExportRoute(declared)]);
  const routes = withHistory(served, await foreignKeys(database.db));
  await mountRoutes(app, createGuard(runtime, authenticate), routes);
  await serveMetrics(app, runtime);
  for (const module of modules) await module.attach?.(app, runtime);
  return {
    app,
    runtime,
    routes,
    async close() {
      runtime.signals.interrupt();
      await app.close();
      await runtime.jobs.stop();
      runtime.children.close();
      await database.close();
    },
  };
}

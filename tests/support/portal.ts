import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { eq } from 'drizzle-orm';
import { afterAll, inject } from 'vitest';
import { addDays } from '@contract/dates';
import { assemblePortal } from '@server/cli/portal';
import { readConfig } from '@server/platform/config';
import { hashToken, randomToken } from '@server/platform/secrets';
import { sessions, users } from '@server/schema/users';
import { Client } from './client';
import { openTestDatabase, withRollback } from './database';
import { factories } from './factories';
import { mailsTo } from './mail';

export const onPostgres = inject('template').postgresUrl !== undefined;

/**
 * A portal for one test file, on its own copy of the demo's firm. Its clock stands still until a test moves it, and
 * its jobs run when a test calls `runJobs`.
 */
export async function openPortal({
  isEmpty = false,
  environment = {},
}: { isEmpty?: boolean; environment?: Record<string, string> } = {}) {
  const { folder, ids, madeAt } = inject('template');
  const dataDir = mkdtempSync(join(folder, 'portal-'));
  if (!isEmpty) cpSync(join(folder, 'data'), dataDir, { recursive: true });
  let time = Date.parse(madeAt);
  const clock = {
    now: () => new Date(time).toISOString(),
    advance: (milliseconds: number) => void (time += milliseconds),
  };
  const database = withRollback(await openTestDatabase(isEmpty));
  const { app, runtime, routes, close } = await assemblePortal(
    readConfig({ data: dataDir, demo: !isEmpty }, { BREACH_CHECK: 'off', ...environment }),
    database,
    clock,
  );
  afterAll(() => close().then(() => rmSync(dataDir, { recursive: true, force: true })));

  /** The id of one of the demo's records, by its key in `server/demo`. */
  function id(key: string) {
    if (!ids[key]) throw new Error(`The demo has no ${key}.`);
    return ids[key];
  }

  /** A signed-in client, for one of the demo's people by key or for any user by id. It skips the sign-in itself. */
  async function as(keyOrId: string) {
    const [user] = await database.db
      .select()
      .from(users)
      .where(eq(users.id, ids[keyOrId] ?? keyOrId));
    const token = randomToken();
    const owner = { personId: user!.personId, userId: user!.id };
    await database.db
      .insert(sessions)
      .values({ ...owner, tokenHash: hashToken(token), createdAt: clock.now(), lastActiveAt: clock.now() });
    return new Client(app, { sallyport_session: token, '__Host-sallyport_session': token });
  }

  const portal = {
    ...{ app, runtime, routes, database, clock, dataDir, id, as },
    visitor: (address?: string) => new Client(app, {}, address),
    /** A calendar date, counted from the clock's today. */
    day: (offset = 0) => addDays(clock.now().slice(0, 10), offset),
    runJobs: () => runtime.jobs.drain(),
    runRoutines: () => runtime.jobs.runRoutines(),
    mailsTo: (address: string) => runtime.jobs.drain().then(() => mailsTo(dataDir, address)),
    account: (key: string): { email: string; password: string; totpSecret: string } =>
      JSON.parse(readFileSync(join(dataDir, 'demo-accounts.json'), 'utf8')).find(
        (account: { key: string }) => account.key === key,
      ),
  };
  return { ...portal, make: factories(portal) };
}

export type TestPortal = Awaited<ReturnType<typeof openPortal>>;

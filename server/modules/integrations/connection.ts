import { setTimeout as sleep } from 'node:timers/promises';
import { eq, isNull, lte, type SQL } from 'drizzle-orm';
import { addMilliseconds, type Instant } from '@contract/dates';
import { t } from '@contract/i18n';
import { OAUTH_CALLBACK_PATH } from '@contract/integrations';
import { siteFor } from '../../access/firm';
import type { Context, Runtime } from '../../platform/context';
import { allOf, anyOf } from '../../platform/database/sql';
import { conflict, loggable } from '../../platform/errors';
import { integrations, oauthApps, type IntegrationRow } from '../../schema/integrations';
import type { Connection, OauthClient, Secrets } from './kind';
import { kindOf } from './kinds';

// A claim is renewed while it is held. That of a process that died lapses.
const CLAIM_MS = 20_000;
const RENEW_MS = 4000;

export const secretsOf = (runtime: Runtime, { secret }: IntegrationRow): Secrets =>
  JSON.parse(runtime.secrets.decrypt(secret)) as Secrets;
export const sealed = (runtime: Runtime, secrets: Secrets): string => runtime.secrets.encrypt(JSON.stringify(secrets));

export async function oauthClientFor({ db, runtime }: Context, kind: string): Promise<OauthClient | undefined> {
  const [app] = await db.select().from(oauthApps).where(eq(oauthApps.kind, kind));
  const callbackUrl = runtime.config.publicUrl + OAUTH_CALLBACK_PATH;
  return app && { ...app, callbackUrl, clientSecret: runtime.secrets.decrypt(app.secret) };
}

export async function connect(context: Context, row: IntegrationRow): Promise<Connection> {
  const { runtime, db } = context;
  let stored = row.secret;
  const connection: Connection = {
    runtime,
    kind: kindOf(row),
    createdAt: row.createdAt,
    settings: row.settings,
    secrets: secretsOf(runtime, row),
    app: await oauthClientFor(context, row.kind),
    async saveSecrets(changes) {
      connection.secrets = { ...connection.secrets, ...changes };
      const secret = sealed(runtime, connection.secrets);
      // Credentials that someone has given meanwhile stay.
      await db
        .update(integrations)
        .set({ secret })
        .where(allOf(eq(integrations.id, row.id), eq(integrations.secret, stored)));
      stored = secret;
    },
  };
  return connection;
}

export const isUnclaimed = (now: Instant): SQL =>
  anyOf(isNull(integrations.claimedUntil), lte(integrations.claimedUntil, now));

/** Runs the task as the only one to talk to this integration's service. Returns nothing if another is at it. */
export async function whileClaimed<Result>(
  { db, runtime }: Context,
  id: string,
  task: (row: IntegrationRow) => Promise<Result>,
): Promise<{ result: Result } | undefined> {
  const claim = (which?: SQL) =>
    db
      .update(integrations)
      .set({ claimedUntil: addMilliseconds(runtime.clock.now(), CLAIM_MS) })
      .where(allOf(eq(integrations.id, id), which));
  const [row] = await claim(isUnclaimed(runtime.clock.now())).returning();
  if (!row) return undefined;
  const report = (error: unknown): void => runtime.log.error({ err: loggable(error) }, 'A claim was not renewed');
  const renewal = setInterval(() => void claim().catch(report), RENEW_MS);
  try {
    return { result: await task(row) };
  } finally {
    clearInterval(renewal);
    await db.update(integrations).set({ claimedUntil: null }).where(eq(integrations.id, id));
  }
}

/** For a person who is waiting. */
export async function onceClaimed<Result>(
  context: Context,
  id: string,
  task: (row: IntegrationRow) => Promise<Result>,
): Promise<Result> {
  for (let tries = 0; tries < 20; tries += 1) {
    const done = await whileClaimed(context, id, task);
    if (done) return done.result;
    await sleep(250);
  }
  throw conflict(t('A delivery is under way. Try again in a moment.'));
}

/** Where the links in what it sends lead. */
export async function siteOfIntegration(context: Context, id: string): Promise<string> {
  const [owner] = await context.db
    .select({ customerId: integrations.customerId })
    .from(integrations)
    .where(eq(integrations.id, id));
  return siteFor(context, owner ?? {});
}

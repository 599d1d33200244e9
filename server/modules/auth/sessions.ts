import { eq, lt, lte, ne, sql, type SQL } from 'drizzle-orm';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { BACKGROUND_HEADER, MINUTE_MS, SESSION_IDLE_MS, SESSION_LIFETIME_MS } from '@contract/constants';
import { addMilliseconds, dateIn, type Instant } from '@contract/dates';
import { t } from '@contract/i18n';
import { actorOf, hasAccess } from '../../access/actors';
import type { Actor } from '../../platform/actor';
import type { Config } from '../../platform/config';
import { workAs, type Context, type Runtime, type Work } from '../../platform/context';
import type { Db } from '../../platform/database/database';
import { ALL_ROWS, allOf, among } from '../../platform/database/sql';
import { forbidden, unauthorized } from '../../platform/errors';
import type { Routine } from '../../platform/jobs/job';
import { languageAskedFor } from '../../platform/language';
import { hashToken, randomToken } from '../../platform/secrets';
import { firm } from '../../schema/firm';
import { lastSignIns, people, sessions, users, type SessionRow, type UserRow } from '../../schema/users';
import { actorOfToken, TOKEN_PREFIX } from './api-tokens';
import { readCookie, writeCookie } from './cookies';
import { requireOwnHost } from './partner-host';
import { passkeyRequired, requiresPasskey } from './passkey-rule';
import { requirePasswordTaken } from './sso/rules';

const CODE_WITHIN_MS = 10 * MINUTE_MS;
// Activity is written at most this often, so that most reads stay reads.
const ACTIVITY_STEP_MS = MINUTE_MS;

export function setSessionCookie(config: Config, response: FastifyReply, token: string | null): void {
  writeCookie(config, response, 'session', token);
}

function tokenHashOf(config: Config, request: FastifyRequest): string {
  return hashToken(readCookie(config, request, 'session') ?? '');
}

export function isAlive(session: SessionRow, now: Instant): boolean {
  const lifetime = session.userId ? SESSION_LIFETIME_MS : CODE_WITHIN_MS;
  return (
    now < addMilliseconds(session.createdAt, lifetime) && now < addMilliseconds(session.lastActiveAt, SESSION_IDLE_MS)
  );
}

export async function authenticate(runtime: Runtime, request: FastifyRequest): Promise<Actor | undefined> {
  const bearer = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  // A proxy in front of the portal may add a bearer token of its own to a browser's calls.
  if (bearer?.startsWith(TOKEN_PREFIX)) return actorOfToken(runtime, bearer);
  if (!readCookie(runtime.config, request, 'session')) return undefined;
  const { db } = runtime.database;
  const now = runtime.clock.now();
  const build = (pool: Db) =>
    pool
      .select({ session: sessions, user: users, firm: { id: firm.id, timeZone: firm.timeZone } })
      .from(sessions)
      .innerJoin(users, eq(users.id, sessions.userId))
      .innerJoin(firm, ALL_ROWS)
      .where(eq(sessions.tokenHash, sql.placeholder('tokenHash')));
  const [found] = await runtime.statements(db, { shape: 'session' }, build, {
    tokenHash: tokenHashOf(runtime.config, request),
  });
  if (!found || !isAlive(found.session, now)) return undefined;
  const today = dateIn(found.firm.timeZone, now);
  if (!hasAccess(found.user, today)) return undefined;

  const isActivity = request.headers[BACKGROUND_HEADER] === undefined;
  if (isActivity && now >= addMilliseconds(found.session.lastActiveAt, ACTIVITY_STEP_MS)) {
    await db.update(sessions).set({ lastActiveAt: now }).where(eq(sessions.id, found.session.id));
  }
  return { ...actorOf(found.user, found.firm.id, today), sessionId: found.session.id };
}

async function findSession({ db, runtime }: Context, request: FastifyRequest): Promise<SessionRow | undefined> {
  return (
    await db
      .select()
      .from(sessions)
      .where(eq(sessions.tokenHash, tokenHashOf(runtime.config, request)))
  )[0];
}

export async function currentSession(context: Context, request: FastifyRequest): Promise<SessionRow> {
  const session = await findSession(context, request);
  if (!session) throw unauthorized();
  return session;
}

/** The sign-in whose password was right and whose code is still to come. */
export async function sessionAwaitingCode(context: Context, request: FastifyRequest): Promise<SessionRow | undefined> {
  const session = await findSession(context, request);
  return session && !session.userId && isAlive(session, context.now) ? session : undefined;
}

/** Records `user.signed-out` for each user, on which their sockets and streams close. Says how many ended. */
export async function endSessions(work: Work, which: SQL): Promise<number> {
  const ended = await work.db.delete(sessions).where(which).returning();
  for (const id of new Set(ended.map(({ userId }) => userId))) if (id) await work.record('user.signed-out', { id });
  return ended.length;
}

export async function endSessionsOf(work: Work, personId: string, keptId?: string): Promise<void> {
  await endSessions(work, allOf(eq(sessions.personId, personId), keptId !== undefined && ne(sessions.id, keptId)));
}

export async function signOutUser(work: Work, userId: string): Promise<void> {
  await endSessions(work, eq(sessions.userId, userId));
}

export async function endSession(work: Work, request: FastifyRequest): Promise<void> {
  await work.db.delete(sessions).where(eq(sessions.tokenHash, tokenHashOf(work.runtime.config, request)));
}

/** Replaces the caller's session with a new one, and returns the token for its cookie. */
export async function startSession(
  work: Work,
  request: FastifyRequest,
  owner: Pick<SessionRow, 'personId' | 'userId'> & Partial<Pick<SessionRow, 'ssoUserId' | 'codeAt' | 'passkeyAt'>>,
): Promise<string> {
  await endSession(work, request);
  const browserLanguage = languageAskedFor(request.headers['accept-language']);
  if (browserLanguage) await work.db.update(people).set({ browserLanguage }).where(eq(people.id, owner.personId));
  const token = randomToken();
  await work.db.insert(sessions).values({
    ...owner,
    tokenHash: hashToken(token),
    createdAt: work.now,
    lastActiveAt: work.now,
    ip: work.ip,
    userAgent: request.headers['user-agent']?.slice(0, 500),
  });
  return token;
}

async function noteSignIn(work: Work, user: UserRow, actor: Actor): Promise<void> {
  const set = { signedInAt: work.now };
  await work.db
    .insert(lastSignIns)
    .values({ ...set, userId: user.id })
    .onConflictDoUpdate({ target: lastSignIns.userId, set });
  await workAs(work, actor).record('user.signed-in', user);
}

export async function signIn(
  work: Work,
  request: FastifyRequest,
  user: UserRow,
  actor: Actor,
  way: 'password' | 'passkey' | 'sso' | 'sso-and-code' = 'password',
): Promise<string> {
  const isSso = way === 'sso' || way === 'sso-and-code';
  await requireOwnHost(work, request, user);
  if (!isSso) await requirePasswordTaken(work, user);
  if (way === 'password' && (await requiresPasskey(work, user)))
    throw passkeyRequired(t('Use one in place of the code.'));
  await noteSignIn(work, user, actor);
  return startSession(work, request, {
    personId: user.personId,
    userId: user.id,
    ssoUserId: isSso ? user.id : null,
    codeAt: way === 'sso-and-code' ? work.now : null,
    passkeyAt: way === 'passkey' ? work.now : null,
  });
}

export async function noteProof(
  { db, now }: Work,
  id: string,
  proof: 'codeAt' | 'passkeyAt' | 'providerAt',
): Promise<void> {
  await db
    .update(sessions)
    .set({ [proof]: now })
    .where(eq(sessions.id, id));
}

/** Moves the caller's sign-in to another of their companies. Its twelve hours do not start again. */
export async function switchSession(work: Work, request: FastifyRequest, user: UserRow, actor: Actor): Promise<void> {
  await requireOwnHost(work, request, user);
  const { id, ssoUserId, passkeyAt } = await currentSession(work, request);
  if (ssoUserId) throw forbidden(t('Single sign-on opens one company only. Sign out, and sign in to the other.'));
  await requirePasswordTaken(work, user);
  if (!passkeyAt && (await requiresPasskey(work, user)))
    throw passkeyRequired(t('Sign in with one, or add one under Your account.'));
  await work.db.update(sessions).set({ userId: user.id }).where(eq(sessions.id, id));
  await work.record('user.signed-out', { id: work.actor.userId });
  await noteSignIn(work, user, actor);
}

export const removeOldSessions: Routine = {
  name: 'remove-old-sessions',
  async run(context) {
    const { db, now, actor } = context;
    await db.delete(sessions).where(lt(sessions.createdAt, addMilliseconds(now, -SESSION_LIFETIME_MS)));
    await context.transact((work) =>
      endSessions(work, among(sessions.userId, users.id, lte(users.endsOn, actor.today))),
    );
  },
};

import { eq, lt } from 'drizzle-orm';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { BACKGROUND_HEADER, MINUTE_MS, SESSION_IDLE_MS, SESSION_LIFETIME_MS } from '@contract/constants';
import { addMilliseconds, dateIn, type Instant } from '@contract/dates';
import { actorOf, hasAccess } from '../../access/actors';
import type { Actor } from '../../platform/actor';
import type { Config } from '../../platform/config';
import { workAs, type Context, type Runtime, type Work } from '../../platform/context';
import { ALL_ROWS } from '../../platform/database/sql';
import type { Routine } from '../../platform/jobs/job';
import { hashToken, randomToken } from '../../platform/secrets';
import { firm } from '../../schema/firm';
import { sessions, users, type SessionRow, type UserRow } from '../../schema/users';

const CODE_WITHIN_MS = 10 * MINUTE_MS;
// Activity is written at most this often, so that most reads stay reads.
const ACTIVITY_STEP_MS = MINUTE_MS;

const isSecure = (config: Config): boolean => config.publicUrl.startsWith('https:');
const cookieName = (config: Config): string => `${isSecure(config) ? '__Host-' : ''}sallyport_session`;

export function setSessionCookie(config: Config, response: FastifyReply, token: string | null): void {
  const options = { path: '/', httpOnly: true, sameSite: 'lax', secure: isSecure(config) } as const;
  if (token) response.setCookie(cookieName(config), token, options);
  else response.clearCookie(cookieName(config), options);
}

function tokenHashOf(config: Config, request: FastifyRequest): string {
  return hashToken(request.cookies[cookieName(config)] ?? '');
}

function isAlive(session: SessionRow, now: Instant): boolean {
  const lifetime = session.userId ? SESSION_LIFETIME_MS : CODE_WITHIN_MS;
  return (
    now < addMilliseconds(session.createdAt, lifetime) && now < addMilliseconds(session.lastActiveAt, SESSION_IDLE_MS)
  );
}

export async function authenticate(runtime: Runtime, request: FastifyRequest): Promise<Actor | undefined> {
  if (!request.cookies[cookieName(runtime.config)]) return undefined;
  const { db } = runtime.database;
  const now = runtime.clock.now();
  const [found] = await db
    .select({ session: sessions, user: users, firm: { id: firm.id, timeZone: firm.timeZone } })
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .innerJoin(firm, ALL_ROWS)
    .where(eq(sessions.tokenHash, tokenHashOf(runtime.config, request)));
  if (!found || !isAlive(found.session, now)) return undefined;
  const today = dateIn(found.firm.timeZone, now);
  if (!hasAccess(found.user, today)) return undefined;

  const isActivity = request.headers[BACKGROUND_HEADER] === undefined;
  if (isActivity && now >= addMilliseconds(found.session.lastActiveAt, ACTIVITY_STEP_MS)) {
    await db.update(sessions).set({ lastActiveAt: now }).where(eq(sessions.id, found.session.id));
  }
  return actorOf(found.user, found.firm.id, today);
}

/** The sign-in whose password was right and whose code is still to come. */
export async function sessionAwaitingCode(context: Context, request: FastifyRequest): Promise<SessionRow | undefined> {
  const tokenHash = tokenHashOf(context.runtime.config, request);
  const [session] = await context.db.select().from(sessions).where(eq(sessions.tokenHash, tokenHash));
  return session && !session.userId && isAlive(session, context.now) ? session : undefined;
}

export async function endSession(work: Work, request: FastifyRequest): Promise<void> {
  await work.db.delete(sessions).where(eq(sessions.tokenHash, tokenHashOf(work.runtime.config, request)));
}

/** Replaces the caller's session with a new one, and returns the token for its cookie. */
export async function startSession(
  work: Work,
  request: FastifyRequest,
  owner: { personId: string; userId: string | null },
): Promise<string> {
  await endSession(work, request);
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

export async function signIn(work: Work, request: FastifyRequest, user: UserRow, actor: Actor): Promise<string> {
  await work.db.update(users).set({ lastSignInAt: work.now }).where(eq(users.id, user.id));
  await workAs(work, actor).record('user.signed-in', user);
  return startSession(work, request, { personId: user.personId, userId: user.id });
}

export const removeOldSessions: Routine = {
  name: 'remove-old-sessions',
  async run({ db, now }) {
    await db.delete(sessions).where(lt(sessions.createdAt, addMilliseconds(now, -SESSION_LIFETIME_MS)));
  },
};

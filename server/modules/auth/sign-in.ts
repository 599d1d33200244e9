import { eq, sql } from 'drizzle-orm';
import type { FastifyRequest } from 'fastify';
import { MESSAGES } from '@contract/messages';
import type { Session } from '@contract/schemas/auth';
import { hasAccess, loadActor } from '../../access/actors';
import { loadFirm } from '../../access/firm';
import type { Context } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import { ApiError, unauthorized } from '../../platform/errors';
import { companyOfUser, people, users, type UserRow } from '../../schema/users';
import { beginAttempt, forgiveAttempt } from './guessing';
import { isRightPassword } from './passwords';
import { spendCode } from './second-factor';
import { sessionAwaitingCode, signIn, startSession } from './sessions';

/** The membership that a person signs in as: the one they used last. */
async function usualUser({ db, actor }: Context, personId: string): Promise<UserRow | undefined> {
  const memberships = await db
    .select()
    .from(users)
    .where(eq(users.personId, personId))
    .orderBy(sql`${users.lastSignInAt} desc nulls last`, users.createdAt);
  return memberships.find((user) => hasAccess(user, actor.today));
}

/** Returns a token that is good only for `checkCode`. */
export async function checkPassword(
  context: Context,
  request: FastifyRequest,
  email: string,
  password: string,
): Promise<string> {
  const attempt = await beginAttempt(context, email);
  const [person] = await context.db.select().from(people).where(eq(people.email, email));
  const isRight = await isRightPassword(person?.passwordHash, password);
  if (!person || !isRight) {
    await context.transact((work) => work.record('person.wrong-password', person ?? null));
    throw unauthorized('The email address or password is incorrect.');
  }
  if (!(await usualUser(context, person.id)))
    throw unauthorized('This account no longer has access. Ask your administrator.');
  return context.transact(async (work) => {
    await forgiveAttempt(work, attempt);
    return startSession(work, request, { personId: person.id, userId: null });
  });
}

/** Returns the signed-in token. */
export async function checkCode(context: Context, request: FastifyRequest, code: string): Promise<string> {
  const session = await sessionAwaitingCode(context, request);
  const user = session && (await usualUser(context, session.personId));
  if (!user) throw new ApiError(401, 'password-first', 'Enter your password again: this sign-in has timed out.');
  const person = theRow(await context.db.select().from(people).where(eq(people.id, user.personId)));
  const attempt = await beginAttempt(context, person.email);
  const token = await context.transact(async (work) => {
    if (!(await spendCode(work, person, code))) return work.record('person.wrong-code', person);
    await forgiveAttempt(work, attempt);
    return signIn(work, request, user, await loadActor(work, user.id));
  });
  if (!token) throw unauthorized(MESSAGES.wrongCode);
  return token;
}

export async function describeSession({ db, actor }: Context): Promise<Session> {
  const firm = await loadFirm(db);
  const { email, company } = theRow(
    await db
      .select({ email: people.email, company: companyOfUser })
      .from(users)
      .innerJoin(people, eq(people.id, users.personId))
      .where(eq(users.id, actor.userId)),
  );
  const { name, accountType, confirmed } = actor;
  return {
    profile: { id: actor.personId, name, email },
    user: { id: actor.userId, name, accountType, roles: [...actor.roles], confirmed },
    company,
    firm: { name: firm.name, today: actor.today, currency: firm.currency, demo: firm.isDemo },
  };
}

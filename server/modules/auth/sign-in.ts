import { t } from '@contract/i18n';
import type { WebAuthn } from '@contract/schemas/factors';
import type { FastifyRequest } from 'fastify';
import { MESSAGES } from '@contract/messages';
import { hasAccess, loadActor } from '../../access/actors';
import { workAs, type Context, type Work } from '../../platform/context';
import { ApiError, unauthorized } from '../../platform/errors';
import type { PersonRow, SessionRow, UserRow } from '../../schema/users';
import type { Exchange } from './cookies';
import { addFactor, hasFactor } from './factors';
import { beginAttempt, forgiveAttempt, limitMail } from './guessing';
import { isKnownDevice, rememberDevice } from './known-devices';
import { requiresPasskey } from './passkey-rule';
import { enrolPasskey, passkeysOf, spendPasskey } from './passkeys';
import { isRightPassword } from './passwords';
import { activeUser, findPerson, isUnchanged, loadPerson, lockPerson, membershipsOf, usualUser } from './people';
import { spendCode } from './second-factor';
import { noteProof, sessionAwaitingCode, signIn, startSession } from './sessions';
import { hasLinked, ssoRequired } from './sso/rules';

const wrongPassword = (): ApiError => unauthorized(t('The email address or password is incorrect.'));
const passwordFirst = (): ApiError =>
  new ApiError(401, 'password-first', t('Enter your password again: this sign-in has timed out.'));

async function beginSignIn(context: Context, request: FastifyRequest, email: string): Promise<string> {
  return beginAttempt(context, (await isKnownDevice(context, request, email)) ? 'known-device' : 'stranger', email);
}

/** The person whose password this is. Only then are they told what else stands in their way. */
export async function provePassword(
  context: Context,
  request: FastifyRequest,
  email: string,
  password: string,
): Promise<PersonRow> {
  const attempt = await beginSignIn(context, request, email);
  const person = await findPerson(context, email);
  const isRight = await isRightPassword(person?.passwordHash, password);
  if (!person || !isRight) {
    await context.transact((work) => work.record('person.wrong-password', person ?? null));
    throw wrongPassword();
  }
  await context.transact((work) => forgiveAttempt(work, attempt));
  if (person.isLockedDown) throw unauthorized(t('This account is locked down. Reset your password to open it.'));
  if (!(await hasFactor(context, person.id)))
    throw unauthorized(t('Your authenticator was reset. Reset your password to set up a new one.'));
  return person;
}

/** Spends the code and runs the task in one transaction. */
export async function withCode<Result extends object | string>(
  context: Context,
  request: FastifyRequest,
  person: PersonRow,
  code: string,
  task: (work: Work, spent: 'app' | 'recovery') => Promise<Result>,
): Promise<Result> {
  const attempt = await beginSignIn(context, request, person.email);
  const result = await context.transact(async (work) => {
    if (!(await isUnchanged(work, person))) throw passwordFirst();
    const spent = await spendCode(work, person, code);
    if (!spent) return work.record('person.wrong-code', person);
    await forgiveAttempt(work, attempt);
    return task(work, spent);
  });
  if (!result) throw unauthorized(MESSAGES.wrongCode);
  return result;
}

/** Whoever must use single sign-on but has not linked their account is mailed the link to do so. */
async function noWayIn(context: Context, person: PersonRow): Promise<ApiError> {
  if (await usualUser(context, person.id))
    return unauthorized(t('Your company does not sign in at this address. Use the one in its mails.'));
  const user = (await membershipsOf(context, person.id)).find((each) => hasAccess(each, context.actor.today));
  if (!user) return unauthorized(t('This account no longer has access. Ask your administrator.'));
  if (await hasLinked(context, user.id)) return ssoRequired(context, user, 401, ` ${t('Sign in that way.')}`);
  await limitMail(context, person.email);
  await context.transact((work) => work.record('user.sso-link-sent', user));
  return ssoRequired(context, user, 401, ` ${t('We have mailed you a link to connect your account.')}`);
}

/** Returns a token that is good only for `checkCode`. */
export async function checkPassword(
  context: Context,
  request: FastifyRequest,
  email: string,
  password: string,
): Promise<string> {
  const person = await provePassword(context, request, email, password);
  if (!(await usualUser(context, person.id, request))) throw await noWayIn(context, person);
  return context.transact(async (work) => {
    if (!(await isUnchanged(work, person))) throw wrongPassword();
    return startSession(work, request, { personId: person.id, userId: null });
  });
}

async function awaitedUser(context: Context, request: FastifyRequest): Promise<{ session: SessionRow; user: UserRow }> {
  const session = await sessionAwaitingCode(context, request);
  const { personId, ssoUserId } = session ?? {};
  const user =
    personId && (await (ssoUserId ? activeUser(context, personId, ssoUserId) : usualUser(context, personId, request)));
  if (!session || !user) throw passwordFirst();
  return { session, user };
}

/** Returns the signed-in token. */
async function admit(
  work: Work,
  exchange: Exchange,
  user: UserRow,
  way: Parameters<typeof signIn>[4],
): Promise<string> {
  const actor = await loadActor(work, user.id);
  if (await rememberDevice(work, exchange, user.personId))
    await workAs(work, actor).record('person.new-device', { id: user.personId });
  return signIn(work, exchange.request, user, actor, way);
}

/** Returns no token to someone who must first make a passkey: they have none yet, or have lost it and used a recovery code. */
export async function checkCode(context: Context, exchange: Exchange, code: string): Promise<{ token?: string }> {
  const { request } = exchange;
  const { user } = await awaitedUser(context, request);
  return withCode(context, request, await loadPerson(context, user.personId), code, async (work, spent) => {
    const { session } = await awaitedUser(work, request);
    const mayEnrol = spent === 'recovery' || (await passkeysOf(work, request, user.personId)).length === 0;
    if (session.ssoUserId || !mayEnrol || !(await requiresPasskey(work, user)))
      return { token: await admit(work, exchange, user, session.ssoUserId ? 'sso-and-code' : 'password') };
    await noteProof(work, session.id, 'codeAt');
    return {};
  });
}

/** The user who has given both password and code, and must now make a passkey. */
export async function userAwaitingPasskey(context: Context, request: FastifyRequest): Promise<UserRow> {
  const { session, user } = await awaitedUser(context, request);
  if (!session.codeAt) throw passwordFirst();
  return user;
}

export async function signInWithNewPasskey(work: Work, exchange: Exchange, made: WebAuthn): Promise<string> {
  const user = await userAwaitingPasskey(work, exchange.request);
  const person = await lockPerson(work, user.personId);
  // A lockdown may have come while the lock was awaited.
  await userAwaitingPasskey(work, exchange.request);
  await addFactor(work, person.id, {
    ...(await enrolPasskey(work, exchange.request, person.id, made)),
    wasAdded: true,
  });
  await workAs(work, await loadActor(work, user.id)).record('person.factor-added', person);
  return admit(work, exchange, user, 'passkey');
}

/** A passkey is both factors. After single sign-on, it stands for the portal's code. */
export async function signInWithPasskey(context: Context, exchange: Exchange, shown: WebAuthn): Promise<string> {
  const { request } = exchange;
  const token = await context
    .transact(async (work) => {
      const person = await lockPerson(work, await spendPasskey(work, request, shown));
      if (person.isLockedDown) throw unauthorized(t('This account is locked down. Reset your password to open it.'));
      const { personId, ssoUserId } = (await sessionAwaitingCode(work, request)) ?? {};
      const viaProvider = personId === person.id && ssoUserId && (await activeUser(work, personId, ssoUserId));
      const user = viaProvider || (await usualUser(work, person.id, request));
      return user ? admit(work, exchange, user, viaProvider ? 'sso-and-code' : 'passkey') : person;
    })
    .catch(async (error: unknown) => {
      if (error instanceof ApiError) await context.transact((work) => work.record('person.wrong-passkey', null));
      throw error;
    });
  if (typeof token === 'string') return token;
  throw await noWayIn(context, token);
}

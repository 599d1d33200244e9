import type { FastifyRequest } from 'fastify';
import { MESSAGES } from '@contract/messages';
import { hasAccess, loadActor } from '../../access/actors';
import { workAs, type Context, type Work } from '../../platform/context';
import { ApiError, forbidden, invalid, unauthorized } from '../../platform/errors';
import type { PersonRow } from '../../schema/users';
import type { Exchange } from './cookies';
import { beginAttempt, forgiveAttempt, limitMail } from './guessing';
import { isKnownDevice, rememberDevice } from './known-devices';
import { isRightPassword } from './passwords';
import { activeUser, findPerson, loadPerson, lockPerson, membershipsOf, usualUser } from './people';
import { spendCode } from './second-factor';
import { sessionAwaitingCode, signIn, startSession } from './sessions';
import { identityOf, ssoRequired } from './sso/rules';

const wrongPassword = (): ApiError => unauthorized('The email address or password is incorrect.');
const passwordFirst = (): ApiError =>
  new ApiError(401, 'password-first', 'Enter your password again: this sign-in has timed out.');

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
  if (person.isLockedDown) throw unauthorized('This account is locked down. Reset your password to open it.');
  if (!person.totpSecret) throw unauthorized('Your authenticator was reset. Reset your password to set up a new one.');
  return person;
}

/** A password takes long enough to check for a reset or a lockdown to happen meanwhile. */
async function isUnchanged(work: Work, person: PersonRow): Promise<boolean> {
  const now = await lockPerson(work, person.id);
  return now.passwordHash === person.passwordHash && now.totpSecret === person.totpSecret && !now.isLockedDown;
}

/** Spends the code and runs the task in one transaction. */
export async function withCode<Result extends object | string>(
  context: Context,
  request: FastifyRequest,
  person: PersonRow,
  code: string,
  task: (work: Work) => Promise<Result>,
): Promise<Result> {
  const attempt = await beginSignIn(context, request, person.email);
  const result = await context.transact(async (work) => {
    if (!(await isUnchanged(work, person))) throw passwordFirst();
    if (!(await spendCode(work, person, code))) return work.record('person.wrong-code', person);
    await forgiveAttempt(work, attempt);
    return task(work);
  });
  if (!result) throw unauthorized(MESSAGES.wrongCode);
  return result;
}

/** Whoever must use single sign-on but has not linked their account is mailed the link to do so. */
async function noWayIn(context: Context, person: PersonRow): Promise<ApiError> {
  const user = (await membershipsOf(context, person.id)).find((each) => hasAccess(each, context.actor.today));
  if (!user) return unauthorized('This account no longer has access. Ask your administrator.');
  if (await identityOf(context, user.id)) return ssoRequired(context, user, 401, ' Sign in that way.');
  await limitMail(context, person.email);
  await context.transact((work) => work.record('user.sso-link-sent', user));
  return ssoRequired(context, user, 401, ' We have mailed you a link to connect your account.');
}

/** Returns a token that is good only for `checkCode`. */
export async function checkPassword(
  context: Context,
  request: FastifyRequest,
  email: string,
  password: string,
): Promise<string> {
  const person = await provePassword(context, request, email, password);
  if (!(await usualUser(context, person.id))) throw await noWayIn(context, person);
  return context.transact(async (work) => {
    if (!(await isUnchanged(work, person))) throw wrongPassword();
    return startSession(work, request, { personId: person.id, userId: null });
  });
}

/** Returns the signed-in token. */
export async function checkCode(context: Context, exchange: Exchange, code: string): Promise<string> {
  const { request } = exchange;
  const session = await sessionAwaitingCode(context, request);
  const { personId, ssoUserId } = session ?? {};
  const user =
    personId && (await (ssoUserId ? activeUser(context, personId, ssoUserId) : usualUser(context, personId)));
  if (!user) throw passwordFirst();
  const person = await loadPerson(context, user.personId);
  return withCode(context, request, person, code, async (work) => {
    if (!(await sessionAwaitingCode(work, request))) throw passwordFirst();
    const actor = await loadActor(work, user.id);
    if (await rememberDevice(work, exchange, person.id)) await workAs(work, actor).record('person.new-device', person);
    return signIn(work, request, user, actor, ssoUserId ? 'sso' : 'password');
  });
}

/** Asks someone who is signed in for their password again, before a sensitive change. */
export async function confirmPassword(context: Context, password: string, field = 'password'): Promise<PersonRow> {
  if (context.actor.tokenAccess) throw forbidden('An API token cannot do this. Sign in to the portal.');
  const person = await loadPerson(context, context.actor.personId);
  const attempt = await beginAttempt(context, 'signed-in', person.email);
  const isRight = await isRightPassword(person.passwordHash, password);
  await context.transact((work) =>
    isRight ? forgiveAttempt(work, attempt) : work.record('person.wrong-password', person),
  );
  if (!isRight) throw invalid({ [field]: 'This is not your current password.' });
  return person;
}

/** Makes a change that `confirmPassword` allowed, unless the sign-in has been taken away since. */
export function asConfirmed<Result>(
  context: Context,
  person: PersonRow,
  change: (work: Work) => Promise<Result>,
): Promise<Result> {
  return context.transact(async (work) => {
    if (!(await isUnchanged(work, person))) throw unauthorized();
    return change(work);
  });
}

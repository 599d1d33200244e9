import { eq, ne } from 'drizzle-orm';
import type { SsoOutcome } from '@contract/schemas/sso';
import { hasAccess, loadActor } from '../../../access/actors';
import { workAs, type Context, type Work } from '../../../platform/context';
import { allOf, among } from '../../../platform/database/sql';
import { ApiError } from '../../../platform/errors';
import { randomToken } from '../../../platform/secrets';
import { ssoIdentities, ssoProviders, type SsoProviderRow } from '../../../schema/sign-on';
import { users, type UserRow } from '../../../schema/users';
import { activateUser } from '../activation';
import type { Exchange } from '../cookies';
import { openInvitation } from '../invitations';
import { rememberDevice } from '../known-devices';
import { spendLink } from '../links';
import { hashPassword } from '../passwords';
import { lockPerson } from '../people';
import { newRecoveryCodes } from '../second-factor';
import { setSessionCookie, signIn, startSession } from '../sessions';
import { loadUser, takeAttempt, type Attempt } from './attempt';
import { provenSubject, ssoFailed } from './protocol';
import { identityOf } from './rules';

interface Arrival {
  attempt: Attempt;
  provider: SsoProviderRow;
  subject: string;
}

async function linkIdentity(work: Work, { provider, subject }: Arrival, user: UserRow): Promise<void> {
  const { db } = work;
  const thisOne = allOf(eq(ssoIdentities.providerId, provider.id), eq(ssoIdentities.subject, subject));
  await db
    .delete(ssoIdentities)
    .where(allOf(thisOne, among(ssoIdentities.userId, users.id, eq(users.status, 'removed'))));
  if (await db.$count(ssoIdentities, allOf(thisOne, ne(ssoIdentities.userId, user.id))))
    throw ssoFailed('That account at your provider is linked to another user. Sign in there as yourself.');
  const isOnlyWay =
    (await identityOf(work, user.id))?.isOnlyWay === true || !(await lockPerson(work, user.personId)).totpSecret;
  const values = { providerId: provider.id, subject, isOnlyWay };
  await db
    .insert(ssoIdentities)
    .values({ ...values, userId: user.id })
    .onConflictDoUpdate({ target: ssoIdentities.userId, set: values });
  await workAs(work, await loadActor(work, user.id)).record('person.sso-linked', { id: user.personId });
}

/** Someone new gets a password that nobody knows, which they can replace through "forgot". Returns their recovery codes. */
async function join(
  work: Work,
  { attempt: { invitation = '', totpStep } }: Arrival,
  passwordHash: string,
): Promise<string[]> {
  const { user, person, secret } = await openInvitation(work, invitation);
  await spendLink(work, 'invitation', invitation);
  if (person.passwordHash) return activateUser(work, user).then(() => []);
  const { codes, hashes } = totpStep === undefined ? { codes: [], hashes: [] } : newRecoveryCodes();
  await activateUser(work, user, {
    passwordHash,
    totpSecret: totpStep === undefined ? null : secret,
    totpStep: totpStep ?? 0,
    recoveryCodeHashes: hashes,
  });
  return codes;
}

async function linkedUser(work: Work, { provider, subject }: Arrival): Promise<UserRow> {
  const [identity] = await work.db
    .select()
    .from(ssoIdentities)
    .where(allOf(eq(ssoIdentities.providerId, provider.id), eq(ssoIdentities.subject, subject)));
  if (identity) return loadUser(work, identity.userId);
  throw ssoFailed(
    'Your account at the provider is not linked to a user here. Open your invitation, or link it under Your account, or ask your administrator to mail you a link.',
  );
}

async function arrive(
  work: Work,
  exchange: Exchange,
  arrival: Arrival,
  passwordHash: string,
): Promise<SsoOutcome & { sessionToken?: string }> {
  const { attempt, provider } = arrival;
  const { userId, invitation, link, next = '/app' } = attempt;
  const isSignedInAlready = userId !== undefined && !invitation && !link;
  if (isSignedInAlready && work.actor.userId !== userId)
    throw ssoFailed('Your sign-in ended meanwhile. Sign in and start again.');
  const codes = invitation ? await join(work, arrival, passwordHash) : [];
  if (link) await spendLink(work, 'sso', link);
  const user = userId ? await loadUser(work, userId) : await linkedUser(work, arrival);
  const person = await lockPerson(work, user.personId);
  if (!hasAccess(user, work.actor.today)) throw ssoFailed('This account no longer has access. Ask your administrator.');
  if (person.isLockedDown) throw ssoFailed('This account is locked down. Reset your password to open it.');
  if (userId) await linkIdentity(work, arrival, user);

  const outcome = { codes, needsCode: false, next: /^\/app([/?]|$)/.test(next) ? next : '/app' };
  if (isSignedInAlready) return outcome;
  if (provider.enforcesSecondFactor || codes.length > 0) {
    const actor = await loadActor(work, user.id);
    if ((await rememberDevice(work, exchange, person.id)) && !userId)
      await workAs(work, actor).record('person.new-device', person);
    return { ...outcome, sessionToken: await signIn(work, exchange.request, user, actor, 'sso') };
  }
  if (!person.totpSecret)
    throw ssoFailed('You need an authenticator app. Choose “Forgot your password?” to set one up, then sign in again.');
  const pending = { personId: person.id, userId: null, ssoUserId: user.id };
  return { ...outcome, needsCode: true, sessionToken: await startSession(work, exchange.request, pending) };
}

/** `query` is what the provider put on the callback address. */
export async function finishSso(context: Context, exchange: Exchange, query: string): Promise<SsoOutcome> {
  const attempt = takeAttempt(context, exchange);
  async function providerIn({ db }: Context): Promise<SsoProviderRow> {
    const [provider] = await db.select().from(ssoProviders).where(eq(ssoProviders.id, attempt.providerId));
    if (provider?.issuer !== attempt.issuer)
      throw ssoFailed('Your company has changed its single sign-on. Start again.');
    return provider;
  }
  try {
    const subject = await provenSubject(context.runtime, await providerIn(context), query, attempt);
    const passwordHash = attempt.invitation ? await hashPassword(randomToken()) : '';
    const { sessionToken, ...outcome } = await context.transact(async (work) =>
      arrive(work, exchange, { attempt, subject, provider: await providerIn(work) }, passwordHash),
    );
    if (sessionToken) setSessionCookie(context.runtime.config, exchange.response, sessionToken);
    return outcome;
  } catch (error) {
    if (error instanceof ApiError)
      await context.transact((work) => work.record('sso.refused', { id: attempt.providerId }));
    throw error;
  }
}

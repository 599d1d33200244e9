import { MINUTE_MS } from '@contract/constants';
import { eq, ne, type SQL } from 'drizzle-orm';
import { t } from '@contract/i18n';
import type { SsoOutcome } from '@contract/schemas/sso';
import { hasAccess, loadActor } from '../../../access/actors';
import { workAs, type Context, type Work } from '../../../platform/context';
import { allOf, among, anyOf } from '../../../platform/database/sql';
import { ApiError } from '../../../platform/errors';
import { randomToken } from '../../../platform/secrets';
import { ssoIdentities, ssoProviders, type SsoProviderRow } from '../../../schema/sign-on';
import { users, type UserRow } from '../../../schema/users';
import type { Activate } from '../activation';
import type { Exchange } from '../cookies';
import { hasFactor, spendProof } from '../factors';
import { openInvitation } from '../invitations';
import { rememberDevice } from '../known-devices';
import { spendLink } from '../links';
import { hashPassword } from '../passwords';
import { lockPerson } from '../people';
import { newRecoveryCodes } from '../second-factor';
import { noteProof, setSessionCookie, signIn, startSession } from '../sessions';
import { loadUser, takeAttempt, type Attempt } from './attempt';
import { ATTEMPT_MS, proofOf, ssoFailed, type Proof } from './protocol';
import { identityOf } from './rules';
import { proofOfSaml } from './saml';

interface Arrival {
  attempt: Attempt;
  provider: SsoProviderRow;
  proof: Proof;
  activate: Activate;
}

const namesIn = ({ proof: { subject, stableId } }: Arrival): Omit<Proof, 'provedAtMs'> => ({ subject, stableId });

const isProven = ({ provider, proof: { subject, stableId } }: Arrival): SQL =>
  allOf(
    eq(ssoIdentities.providerId, provider.id),
    anyOf(eq(ssoIdentities.subject, subject), stableId !== null && eq(ssoIdentities.stableId, stableId)),
  );

async function linkIdentity(work: Work, arrival: Arrival, user: UserRow): Promise<void> {
  const { db } = work;
  const thisOne = isProven(arrival);
  await db
    .delete(ssoIdentities)
    .where(allOf(thisOne, among(ssoIdentities.userId, users.id, eq(users.status, 'removed'))));
  if (await db.$count(ssoIdentities, allOf(thisOne, ne(ssoIdentities.userId, user.id))))
    throw ssoFailed(t('That account at your provider is linked to another user. Sign in there as yourself.'));
  const isOnlyWay = (await identityOf(work, user.id))?.isOnlyWay === true || !(await hasFactor(work, user.personId));
  const values = { providerId: arrival.provider.id, ...namesIn(arrival), isOnlyWay };
  await db
    .insert(ssoIdentities)
    .values({ ...values, userId: user.id })
    .onConflictDoUpdate({ target: ssoIdentities.userId, set: values });
  await workAs(work, await loadActor(work, user.id)).record('person.sso-linked', { id: user.personId });
}

/** Someone new gets a password that nobody knows, which they can replace through "forgot". Returns their recovery codes. */
async function join(
  work: Work,
  { attempt: { invitation = '', factor }, activate }: Arrival,
  passwordHash: string,
): Promise<string[]> {
  const { user, person } = await openInvitation(work, invitation);
  await spendLink(work, 'invitation', invitation);
  if (person.passwordHash) return activate(work, user).then(() => []);
  const { codes, hashes } = factor ? newRecoveryCodes() : { codes: [], hashes: [] };
  await activate(work, user, { passwordHash, factor, recoveryCodeHashes: hashes });
  return codes;
}

async function linkedUser(work: Work, arrival: Arrival): Promise<UserRow> {
  const [identity] = await work.db.update(ssoIdentities).set(namesIn(arrival)).where(isProven(arrival)).returning();
  if (identity) return loadUser(work, identity.userId);
  throw ssoFailed(
    t(
      'Your account at the provider is not linked to a user here. Open your invitation, or link it under Your account, or ask your administrator to mail you a link.',
    ),
  );
}

const CLOCK_SKEW_MS = 2 * MINUTE_MS;

/** A confirmation or a test, which signs nobody in and links nobody. */
async function report(work: Work, arrival: Arrival): Promise<SsoOutcome['notice']> {
  const { attempt, proof } = arrival;
  const { sessionId, userId } = work.actor;
  if (!sessionId || sessionId !== attempt.sessionId)
    throw ssoFailed(t('Your sign-in ended meanwhile. Sign in and start again.'));
  if (attempt.purpose === 'test')
    return {
      title: t('Single sign-on works'),
      text: t('The provider’s answer was accepted. It knows you as “{subject}”.', { subject: proof.subject }),
    };
  if ((await linkedUser(work, arrival)).id !== userId)
    throw ssoFailed(t('That is someone else’s account at the provider.'));
  if (Number.isNaN(proof.provedAtMs))
    throw ssoFailed(
      t(
        'Your provider did not say when it checked who you are. Your administrator must have it send the claim auth_time.',
      ),
    );
  if (proof.provedAtMs < Date.now() - ATTEMPT_MS - CLOCK_SKEW_MS)
    throw ssoFailed(t('Your provider did not check who you are again. Sign out there, and try once more.'));
  await noteProof(work, sessionId, 'providerAt');
  return { title: t('You are confirmed'), text: t('Close this tab, and go on in the other.') };
}

async function arrive(
  work: Work,
  exchange: Exchange,
  arrival: Arrival,
  passwordHash: string,
): Promise<SsoOutcome & { sessionToken?: string }> {
  const { attempt, provider } = arrival;
  if (!(await spendProof(work, attempt.state))) throw ssoFailed(t('This answer has been used already. Start again.'));
  if (attempt.purpose) return { codes: [], needsCode: false, next: '/app', notice: await report(work, arrival) };
  const { userId, invitation, link, next = '/app' } = attempt;
  const isSignedInAlready = userId !== undefined && !invitation && !link;
  if (isSignedInAlready && work.actor.userId !== userId)
    throw ssoFailed(t('Your sign-in ended meanwhile. Sign in and start again.'));
  const codes = invitation ? await join(work, arrival, passwordHash) : [];
  if (link) await spendLink(work, 'sso', link);
  const user = userId ? await loadUser(work, userId) : await linkedUser(work, arrival);
  const person = await lockPerson(work, user.personId);
  if (!hasAccess(user, work.actor.today))
    throw ssoFailed(t('This account no longer has access. Ask your administrator.'));
  if (person.isLockedDown) throw ssoFailed(t('This account is locked down. Reset your password to open it.'));
  if (userId) await linkIdentity(work, arrival, user);

  const outcome = { codes, notice: null, needsCode: false, next: /^\/app([/?]|$)/.test(next) ? next : '/app' };
  if (isSignedInAlready) return outcome;
  if (provider.enforcesSecondFactor || codes.length > 0) {
    const actor = await loadActor(work, user.id);
    if ((await rememberDevice(work, exchange, person.id)) && !userId)
      await workAs(work, actor).record('person.new-device', person);
    return {
      ...outcome,
      sessionToken: await signIn(work, exchange.request, user, actor, codes.length > 0 ? 'sso-and-code' : 'sso'),
    };
  }
  if (!(await hasFactor(work, person.id)))
    throw ssoFailed(
      t('You need an authenticator app. Choose “Forgot your password?” to set one up, then sign in again.'),
    );
  const pending = { personId: person.id, userId: null, ssoUserId: user.id };
  return { ...outcome, needsCode: true, sessionToken: await startSession(work, exchange.request, pending) };
}

/** `query` is what the provider put on the callback address. */
export async function finishSso(
  context: Context,
  exchange: Exchange,
  query: string,
  activate: Activate,
): Promise<SsoOutcome> {
  const attempt = takeAttempt(context, exchange);
  async function providerIn({ db }: Context): Promise<SsoProviderRow> {
    const [provider] = await db.select().from(ssoProviders).where(eq(ssoProviders.id, attempt.providerId));
    if (provider?.issuer !== attempt.issuer)
      throw ssoFailed(t('Your company has changed its single sign-on. Start again.'));
    return provider;
  }
  try {
    const provider = await providerIn(context);
    const proof = await (provider.protocol === 'saml'
      ? proofOfSaml(provider, query, attempt)
      : proofOf(context.runtime, provider, query, attempt));
    const passwordHash = attempt.invitation ? await hashPassword(randomToken()) : '';
    const { sessionToken, ...outcome } = await context.transact(async (work) =>
      arrive(work, exchange, { attempt, proof, activate, provider: await providerIn(work) }, passwordHash),
    );
    if (sessionToken) setSessionCookie(context.runtime.config, exchange.response, sessionToken);
    return outcome;
  } catch (error) {
    if (error instanceof ApiError)
      await context.transact((work) => work.record('sso.refused', { id: attempt.providerId }));
    throw error;
  }
}

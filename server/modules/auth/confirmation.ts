import { eq } from 'drizzle-orm';
import type { FastifyRequest } from 'fastify';
import { MINUTE_MS } from '@contract/constants';
import { addMilliseconds, type Instant } from '@contract/dates';
import { t } from '@contract/i18n';
import { MESSAGES } from '@contract/messages';
import type { Confirmation, WebAuthn } from '@contract/schemas/factors';
import type { Context, Work } from '../../platform/context';
import { ApiError, forbidden, invalid, unauthorized } from '../../platform/errors';
import { sessions, type PersonRow, type SessionRow } from '../../schema/users';
import { factorsOf } from './factors';
import { beginAttempt, forgiveAttempt } from './guessing';
import { spendPasskey } from './passkeys';
import { isRightPassword } from './passwords';
import { isUnchanged, loadPerson, membershipsOf } from './people';
import { spendCode } from './second-factor';
import { noteProof } from './sessions';
import { hasLinked } from './sso/rules';

// A sensitive change takes both factors again: a passkey, or the password or the company's provider with a recent code.

const CODE_MS = 15 * MINUTE_MS;
const WITHOUT_PASSWORD_MS = 5 * MINUTE_MS;

/** What a change reaches: this company, the person in all of theirs, or how they sign in. */
type Reach = 'company' | 'person' | 'credentials';

async function ownSession({ db, actor }: Context): Promise<SessionRow> {
  if (actor.tokenAccess) throw forbidden(t('An API token cannot do this. Sign in to the portal.'));
  const [session] = actor.sessionId ? await db.select().from(sessions).where(eq(sessions.id, actor.sessionId)) : [];
  if (!session) throw unauthorized();
  return session;
}

async function standingOf(context: Context): Promise<Confirmation & { isProvidersWordAlone: boolean }> {
  const { createdAt, codeAt, passkeyAt, providerAt, ssoUserId, personId } = await ownSession(context);
  const isWithin = (ms: number, at: Instant | null): boolean => at !== null && context.now < addMilliseconds(at, ms);
  const factors = await factorsOf(context, personId);
  const [byPasskey, byProvider] = [isWithin(WITHOUT_PASSWORD_MS, passkeyAt), isWithin(WITHOUT_PASSWORD_MS, providerAt)];
  const hasShownFactor = [codeAt, passkeyAt, ssoUserId ? null : createdAt].some((at) => isWithin(CODE_MS, at));
  return {
    needsPassword: !byPasskey && !byProvider,
    needsCode: factors.length > 0 && !hasShownFactor,
    hasPasskey: factors.some(({ kind }) => kind === 'passkey'),
    hasProvider: await hasLinked(context, context.actor.userId),
    isProvidersWordAlone: factors.length === 0,
  };
}

export const describeConfirmation: (context: Context) => Promise<Confirmation> = standingOf;

async function checkOwnPassword(context: Context, person: PersonRow, password: string, field: string): Promise<void> {
  const attempt = await beginAttempt(context, 'signed-in', person.email);
  const isRight = await isRightPassword(person.passwordHash, password);
  await context.transact((work) =>
    isRight ? forgiveAttempt(work, attempt) : work.record('person.wrong-password', person),
  );
  if (!isRight) throw invalid({ [field]: t('This is not your current password.') });
}

/** One company's provider must not be able to take over what a person has at another. */
async function requireWithinProvidersReach(context: Context, personId: string, reach: Reach): Promise<void> {
  const companies = (await membershipsOf(context, personId)).filter(({ status }) => status !== 'removed');
  if (reach === 'credentials' || (reach === 'person' && companies.length > 1))
    throw forbidden(
      t('Your company’s provider cannot vouch for this change. Set a password with “Forgot your password?” first.'),
    );
}

/** Makes sure of who is signed in, before a sensitive change. */
export async function confirmPerson(
  context: Context,
  password: string | null | undefined,
  { field = 'password', reach = 'company' }: { field?: string; reach?: Reach } = {},
): Promise<PersonRow> {
  const { needsPassword, needsCode, isProvidersWordAlone } = await standingOf(context);
  const person = await loadPerson(context, context.actor.personId);
  if (password) await checkOwnPassword(context, person, password, field);
  else if (needsPassword) throw invalid({ [field]: t('Give your password, or confirm in another way.') });
  else if (isProvidersWordAlone) await requireWithinProvidersReach(context, person.id, reach);
  if (needsCode) throw new ApiError(403, 'code-needed', t('Confirm this with a code or a passkey first.'));
  return person;
}

/** Makes a change that `confirmPerson` allowed, unless the sign-in has been taken away since. */
export function asConfirmed<Result>(
  context: Context,
  person: PersonRow,
  change: (work: Work) => Promise<Result>,
): Promise<Result> {
  return context.transact(async (work) => {
    if (!(await isUnchanged(work, person))) throw unauthorized();
    await ownSession(work);
    return change(work);
  });
}

export async function showFactor(
  context: Context,
  request: FastifyRequest,
  { code = '', passkey }: { code?: string; passkey?: WebAuthn },
): Promise<void> {
  const { id, personId } = await ownSession(context);
  if (passkey)
    return context.transact(async (work) => {
      if ((await spendPasskey(work, request, passkey)) !== personId)
        throw forbidden(t('That is someone else’s passkey.'));
      await noteProof(work, id, 'passkeyAt');
    });
  const person = await loadPerson(context, personId);
  const attempt = await beginAttempt(context, 'signed-in', person.email);
  const isRight = await context.transact(async (work) => {
    if (!(await spendCode(work, person, code))) return work.record('person.wrong-code', person);
    await forgiveAttempt(work, attempt);
    await noteProof(work, id, 'codeAt');
    return true;
  });
  if (!isRight) throw invalid({ code: MESSAGES.wrongCode });
}

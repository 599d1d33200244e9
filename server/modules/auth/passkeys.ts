import type { AuthenticationResponseJSON, RegistrationResponseJSON } from '@simplewebauthn/server';
import { eq } from 'drizzle-orm';
import type { FastifyRequest } from 'fastify';
import { MINUTE_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import type { WebAuthn } from '@contract/schemas/factors';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { ApiError, messageOf } from '../../platform/errors';
import { factors, type FactorRow, type PersonRow } from '../../schema/users';
import { siteOf } from './cookies';
import { deviceName } from './devices';
import { factorsOf, isInUse, spendProof, type NewFactor } from './factors';

const CHALLENGE_MS = 5 * MINUTE_MS;
const SHOWING = 'showing';

const library = () => import('@simplewebauthn/server');
const refused = (why: string): ApiError =>
  new ApiError(400, 'passkey-failed', t('The passkey was not accepted. {why}', { why }));
const hostOf = (context: Context, request: FastifyRequest): string =>
  new URL(siteOf(context.runtime.config, request)).hostname;

/** A challenge is stored only once it has been answered, so that visitors fill no table. */
const challengeFor = ({ runtime, now }: Context, purpose: string): string =>
  runtime.secrets.encrypt(`${purpose} ${addMilliseconds(now, CHALLENGE_MS)}`);

function isChallengeFor({ runtime, now }: Context, purpose: string, challenge: string): boolean {
  try {
    const [itsPurpose, expiresAt = ''] = runtime.secrets
      .decrypt(Buffer.from(challenge, 'base64url').toString())
      .split(' ');
    return itsPurpose === purpose && now < expiresAt;
  } catch {
    return false;
  }
}

/** Runs one of the library's checks, with what every answer must fit, and spends its challenge. */
async function verified<Result extends { verified: boolean }>(
  work: Work,
  request: FastifyRequest,
  purpose: string,
  check: (expected: {
    expectedChallenge(challenge: string): boolean;
    expectedOrigin: string;
    expectedRPID: string;
  }) => Promise<Result>,
): Promise<Result & { verified: true }> {
  let answered = '';
  const result = await check({
    expectedChallenge: (challenge) => isChallengeFor(work, purpose, (answered = challenge)),
    expectedOrigin: siteOf(work.runtime.config, request),
    expectedRPID: hostOf(work, request),
  }).catch((error: unknown) => {
    throw refused(
      /challenge/i.test(messageOf(error)) ? t('It took too long. Try again.') : messageOf(error).slice(0, 200),
    );
  });
  if (!result.verified || !(await spendProof(work, answered))) throw refused(t('Try again.'));
  return result as Result & { verified: true };
}

/** Those that work on the host that the request came from. */
export async function passkeysOf(context: Context, request: FastifyRequest, personId: string): Promise<FactorRow[]> {
  return (await factorsOf(context, personId)).filter(({ host }) => host === hostOf(context, request));
}

const idsOf = (passkeys: FactorRow[]): { id: string }[] =>
  passkeys.map(({ credentialId }) => ({ id: credentialId ?? '' }));

export async function optionsToMake(
  context: Context,
  request: FastifyRequest,
  person: PersonRow,
  rpName: string,
): Promise<WebAuthn> {
  const options = await (
    await library()
  ).generateRegistrationOptions({
    rpName,
    rpID: hostOf(context, request),
    userName: person.email,
    userDisplayName: person.email,
    userID: new TextEncoder().encode(person.id),
    challenge: challengeFor(context, person.id),
    excludeCredentials: idsOf(await passkeysOf(context, request, person.id)),
    // It signs in alone, so it must know its owner and check that they are there.
    authenticatorSelection: { residentKey: 'required', userVerification: 'required' },
  });
  return { ...options };
}

export async function enrolPasskey(
  work: Work,
  request: FastifyRequest,
  personId: string,
  made: WebAuthn,
): Promise<NewFactor> {
  const { verifyRegistrationResponse } = await library();
  const response = made as unknown as RegistrationResponseJSON;
  const { registrationInfo } = await verified(work, request, personId, (expected) =>
    verifyRegistrationResponse({ ...expected, response, requireUserVerification: true }),
  );
  const { id, publicKey, counter } = registrationInfo.credential;
  return {
    ...{ kind: 'passkey', name: deviceName(request.headers['user-agent']), host: hostOf(work, request) },
    ...{ credentialId: id, publicKey: Buffer.from(publicKey).toString('base64'), counter },
  };
}

/** Someone who is signed in is offered only their own. */
export async function optionsToShow(context: Context, request: FastifyRequest): Promise<WebAuthn> {
  const options = await (
    await library()
  ).generateAuthenticationOptions({
    rpID: hostOf(context, request),
    challenge: challengeFor(context, SHOWING),
    allowCredentials: idsOf(await passkeysOf(context, request, context.actor.personId)),
    userVerification: 'required',
  });
  return { ...options };
}

/** Returns the id of the person whose passkey this is. */
export async function spendPasskey(work: Work, request: FastifyRequest, shown: WebAuthn): Promise<string> {
  const { verifyAuthenticationResponse } = await library();
  const response = shown as unknown as AuthenticationResponseJSON;
  const isThis = allOf(eq(factors.credentialId, String(shown.id)), isInUse);
  const [factor] = await work.db.select().from(factors).where(isThis).for('update');
  if (!factor) throw refused(t('It is not known here, or has been removed.'));
  const publicKey = new Uint8Array(Buffer.from(factor.publicKey ?? '', 'base64'));
  const credential = { id: response.id, publicKey, counter: factor.counter };
  const { authenticationInfo } = await verified(work, request, SHOWING, (expected) =>
    verifyAuthenticationResponse({ ...expected, response, credential, requireUserVerification: true }),
  );
  await work.db.update(factors).set({ counter: authenticationInfo.newCounter, usedAt: work.now }).where(isThis);
  return factor.personId;
}

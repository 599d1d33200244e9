import { t } from '@contract/i18n';
import type { WebAuthn } from '@contract/schemas/factors';
import { eq } from 'drizzle-orm';
import type { FastifyRequest } from 'fastify';
import { brandingFor } from '../../access/firm';
import { employerOf } from '../../access/users';
import type { Context, Work } from '../../platform/context';
import { lockName } from '../../platform/database/sql';
import { conflict, invalid, notFound } from '../../platform/errors';
import { factors, sessions } from '../../schema/users';
import { asConfirmed, confirmPerson } from './confirmation';
import { addFactor, eraseFactors, factorsOf, hasFactor, retireFactors } from './factors';
import { limitMail } from './guessing';
import { deadLink, expireLinks } from './links';
import { enrolPasskey } from './passkeys';
import { hashPassword, replacingPassword, requireStrongPassword } from './passwords';
import { findPerson, loadPerson, lockPerson, savePerson } from './people';
import { spendOwnLink, takeoverLinksOf } from './recovery';
import { enrolAuthenticator, newRecoveryCodes, newTotpSecret, otpauthUrl } from './second-factor';
import { currentSession, endSessionsOf, noteProof } from './sessions';

type Typed = string | null | undefined;
const CREDENTIALS = { reach: 'credentials' } as const;

export async function changePassword(
  context: Context,
  request: FastifyRequest,
  { currentPassword, newPassword }: { currentPassword?: Typed; newPassword: string },
): Promise<void> {
  const person = await confirmPerson(context, currentPassword, { ...CREDENTIALS, field: 'currentPassword' });
  await requireStrongPassword(context, newPassword, [person.email, context.actor.name], 'newPassword');
  const passwordHash = await hashPassword(newPassword);
  await asConfirmed(context, person, async (work) => {
    await endSessionsOf(work, person.id, (await currentSession(work, request)).id);
    await expireLinks(work, takeoverLinksOf(person.id));
    await savePerson(
      work,
      person,
      { ...replacingPassword(person, passwordHash), pendingEmail: null },
      'password-changed',
    );
  });
}

/** A new key, which replaces the present one only once a code from it has been given. */
export async function offerAuthenticator(
  context: Context,
  request: FastifyRequest,
): Promise<{ secret: string; otpauthUrl: string }> {
  const { db, actor, runtime } = context;
  const secret = newTotpSecret();
  const { id } = await currentSession(context, request);
  await db
    .update(sessions)
    .set({ pendingTotpSecret: runtime.secrets.encrypt(secret) })
    .where(eq(sessions.id, id));
  const { displayName } = await brandingFor(db, employerOf(actor));
  return { secret, otpauthUrl: otpauthUrl(secret, displayName, (await loadPerson(context, actor.personId)).email) };
}

/** With a name it is one more. Without, it replaces every app and the recovery codes, which are returned. */
export async function takeAuthenticator(
  context: Context,
  request: FastifyRequest,
  { password, code, name }: { password?: Typed; code: string; name?: string },
): Promise<string[]> {
  const person = await confirmPerson(context, password, CREDENTIALS);
  return asConfirmed(context, person, async (work) => {
    const { id, pendingTotpSecret } = await currentSession(work, request);
    if (!pendingTotpSecret) throw conflict(t('Fetch a new key first, and add it to your authenticator app.'));
    const factor = enrolAuthenticator(work, work.runtime.secrets.decrypt(pendingTotpSecret), code);
    await work.db.update(sessions).set({ pendingTotpSecret: null }).where(eq(sessions.id, id));
    if (!name) await retireFactors(work, person.id, eq(factors.kind, 'app'));
    await addFactor(work, person.id, { ...factor, name: name ?? factor.name, wasAdded: true });
    if (name) return work.record('person.factor-added', person).then(() => []);
    const { codes, hashes } = newRecoveryCodes();
    await endSessionsOf(work, person.id, id);
    await savePerson(work, person, { recoveryCodeHashes: hashes }, 'second-factor-changed');
    return codes;
  });
}

export async function addPasskey(
  context: Context,
  request: FastifyRequest,
  { password, name, passkey }: { password?: Typed; name: string; passkey: WebAuthn },
): Promise<void> {
  const person = await confirmPerson(context, password, CREDENTIALS);
  await asConfirmed(context, person, async (work) => {
    await addFactor(work, person.id, {
      ...(await enrolPasskey(work, request, person.id, passkey)),
      name,
      wasAdded: true,
    });
    await noteProof(work, (await currentSession(work, request)).id, 'passkeyAt');
    await work.record('person.factor-added', person);
  });
}

/** The other devices are signed out, since one of them may be the one that was lost. */
export async function removeFactor(context: Context, id: string, password: Typed): Promise<void> {
  if (!(await factorsOf(context, context.actor.personId)).some((each) => each.id === id)) throw notFound('factor');
  const person = await confirmPerson(context, password, CREDENTIALS);
  await asConfirmed(context, person, async (work) => {
    await retireFactors(work, person.id, eq(factors.id, id));
    if (!(await hasFactor(work, person.id))) throw conflict(t('This is your only second factor. Add another first.'));
    await endSessionsOf(work, person.id, work.actor.sessionId);
    await work.record('person.factor-removed', person);
  });
}

export async function renewRecoveryCodes(context: Context, password: Typed): Promise<string[]> {
  const person = await confirmPerson(context, password, CREDENTIALS);
  const { codes, hashes } = newRecoveryCodes();
  await asConfirmed(context, person, (work) =>
    savePerson(work, person, { recoveryCodeHashes: hashes }, 'recovery-codes-renewed'),
  );
  return codes;
}

/** Whether the new address is taken is told only to whoever reads its mail. */
export async function askForAddress(
  context: Context,
  { email, password }: { email: string; password?: Typed },
): Promise<void> {
  const person = await confirmPerson(context, password, { reach: 'person' });
  if (email === person.email) throw invalid({ email: t('This is your address already.') });
  await limitMail(context, person.email);
  await asConfirmed(context, person, (work) =>
    savePerson(work, person, { pendingEmail: email }, 'address-change-requested'),
  );
}

export async function confirmAddress(work: Work, token: string): Promise<void> {
  const { link, person } = await spendOwnLink(work, 'address', token);
  const { email } = link;
  if (!email || email !== person.pendingEmail) throw deadLink('link-expired', t('This link has expired.'));
  await lockName(work.db, `person:${email}`);
  if (await findPerson(work, email)) throw conflict(t('This address belongs to another account or invitation.'));
  await expireLinks(work, takeoverLinksOf(person.id));
  await savePerson(work, person, { email, previousEmail: person.email, pendingEmail: null }, 'address-changed');
}

/** Ends a person's sign-in for good. */
export async function deleteSignIn(work: Work, personId: string): Promise<void> {
  const person = await lockPerson(work, personId);
  await expireLinks(work, takeoverLinksOf(personId));
  await endSessionsOf(work, personId);
  await eraseFactors(work, personId);
  await savePerson(work, person, { recoveryCodeHashes: [], passwordHash: null, isLockedDown: false }, 'deleted');
}

import { eq } from 'drizzle-orm';
import type { FastifyRequest } from 'fastify';
import { brandingFor } from '../../access/firm';
import { employerOf } from '../../access/users';
import type { Context, Work } from '../../platform/context';
import { lockName } from '../../platform/database/sql';
import { conflict, invalid } from '../../platform/errors';
import { sessions } from '../../schema/users';
import { limitMail } from './guessing';
import { deadLink, expireLinks } from './links';
import { hashPassword, requireStrongPassword } from './passwords';
import { findPerson, loadPerson, lockPerson, NO_SECOND_FACTOR, savePerson } from './people';
import { spendOwnLink, takeoverLinksOf } from './recovery';
import { enrolAuthenticator, newRecoveryCodes, newTotpSecret, otpauthUrl } from './second-factor';
import { currentSession, endSessionsOf } from './sessions';
import { asConfirmed, confirmPassword } from './sign-in';

export async function changePassword(
  context: Context,
  request: FastifyRequest,
  { currentPassword, newPassword }: { currentPassword: string; newPassword: string },
): Promise<void> {
  const person = await confirmPassword(context, currentPassword, 'currentPassword');
  await requireStrongPassword(context, newPassword, [person.email, context.actor.name], 'newPassword');
  const passwordHash = await hashPassword(newPassword);
  await asConfirmed(context, person, async (work) => {
    await endSessionsOf(work, person.id, (await currentSession(work, request)).id);
    await expireLinks(work, takeoverLinksOf(person.id));
    await savePerson(work, person, { passwordHash, pendingEmail: null }, 'password-changed');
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

export async function replaceAuthenticator(
  context: Context,
  request: FastifyRequest,
  { password, code }: { password: string; code: string },
): Promise<string[]> {
  const person = await confirmPassword(context, password);
  return asConfirmed(context, person, async (work) => {
    const { id, pendingTotpSecret } = await currentSession(work, request);
    if (!pendingTotpSecret) throw conflict('Fetch a new key first, and add it to your authenticator app.');
    const { stored, codes } = enrolAuthenticator(work, work.runtime.secrets.decrypt(pendingTotpSecret), code);
    await work.db.update(sessions).set({ pendingTotpSecret: null }).where(eq(sessions.id, id));
    await endSessionsOf(work, person.id, id);
    await savePerson(work, person, stored, 'second-factor-changed');
    return codes;
  });
}

export async function renewRecoveryCodes(context: Context, password: string): Promise<string[]> {
  const person = await confirmPassword(context, password);
  const { codes, hashes } = newRecoveryCodes();
  await asConfirmed(context, person, (work) =>
    savePerson(work, person, { recoveryCodeHashes: hashes }, 'recovery-codes-renewed'),
  );
  return codes;
}

/** Whether the new address is taken is told only to whoever reads its mail. */
export async function askForAddress(
  context: Context,
  { email, password }: { email: string; password: string },
): Promise<void> {
  const person = await confirmPassword(context, password);
  if (email === person.email) throw invalid({ email: 'This is your address already.' });
  await limitMail(context, person.email);
  await asConfirmed(context, person, (work) =>
    savePerson(work, person, { pendingEmail: email }, 'address-change-requested'),
  );
}

export async function confirmAddress(work: Work, token: string): Promise<void> {
  const { link, person } = await spendOwnLink(work, 'address', token);
  const { email } = link;
  if (!email || email !== person.pendingEmail) throw deadLink('link-expired', 'This link has expired.');
  await lockName(work.db, `person:${email}`);
  if (await findPerson(work, email)) throw conflict('This address belongs to another account or invitation.');
  await expireLinks(work, takeoverLinksOf(person.id));
  await savePerson(work, person, { email, previousEmail: person.email, pendingEmail: null }, 'address-changed');
}

/** Ends a person's sign-in for good. */
export async function deleteSignIn(work: Work, personId: string): Promise<void> {
  const person = await lockPerson(work, personId);
  await expireLinks(work, takeoverLinksOf(personId));
  await endSessionsOf(work, personId);
  await savePerson(work, person, { ...NO_SECOND_FACTOR, passwordHash: null, isLockedDown: false }, 'deleted');
}

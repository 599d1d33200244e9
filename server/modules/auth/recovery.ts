import { randomUUID } from 'node:crypto';
import { addMilliseconds } from '@contract/dates';
import { eq, gt, inArray } from 'drizzle-orm';
import { DAY_MS, HOUR_MS } from '@contract/constants';
import type { ResetBody, ResetDetails } from '@contract/schemas/auth';
import { brandingFor } from '../../access/firm';
import type { Context, Work } from '../../platform/context';
import { allOf, anyOf } from '../../platform/database/sql';
import { links, type LinkRow, type PersonRow } from '../../schema/users';
import { revokeTokensOf } from './api-tokens';
import type { Exchange } from './cookies';
import { addFactor, eraseFactors, hasFactor, rollFactorsBack } from './factors';
import { forgiveAccount, limitMail } from './guessing';
import { forgetDevices, rememberDevice } from './known-devices';
import { expireLinks, issueLink, linkUrl, openLink, spendLink } from './links';
import { hashPassword, refuseFormerPassword, replacingPassword, requireStrongPassword } from './passwords';
import { findPerson, loadPerson, lockPerson, membershipsOf, savePerson } from './people';
import { enrolAuthenticator, newRecoveryCodes, newTotpSecret, otpauthUrl } from './second-factor';
import { endSessionsOf } from './sessions';
import { allowPassword, unlinkPerson } from './sso/rules';

/** The links with which whoever holds them could take the account over. */
export const takeoverLinksOf = (personId: string): ReturnType<typeof allOf> =>
  allOf(eq(links.personId, personId), inArray(links.kind, ['reset', 'address', 'sso']));

/** Does the same work for an address without an account, whose job then finds nobody to write to. */
export async function askForReset(work: Work, email: string): Promise<void> {
  await limitMail(work, email);
  await work.record('person.reset-requested', { id: (await findPerson(work, email))?.id ?? randomUUID() });
}

/** The link also enrols an authenticator, but only for someone who has none. */
export async function issueResetUrl(work: Work, person: PersonRow): Promise<string> {
  const secret = work.runtime.secrets.encrypt(newTotpSecret());
  return linkUrl(work, 'reset', await issueLink(work, 'reset', HOUR_MS, { personId: person.id, secret }));
}

async function openReset(context: Context, token: string): Promise<{ person: PersonRow; secret?: string }> {
  const link = await openLink(context, 'reset', token);
  const person = await loadPerson(context, link.personId as string);
  return {
    person,
    secret: (await hasFactor(context, person.id)) ? undefined : context.runtime.secrets.decrypt(link.secret as string),
  };
}

export async function describeReset(context: Context, token: string): Promise<ResetDetails> {
  const { person, secret } = await openReset(context, token);
  const issuer = (await brandingFor(context.db, (await membershipsOf(context, person.id))[0] ?? {})).displayName;
  return { email: person.email, secret, otpauthUrl: secret && otpauthUrl(secret, issuer, person.email) };
}

/** Spends a person's link. Their row is locked first, as for every other change to their sign-in. */
export async function spendOwnLink(
  work: Work,
  kind: LinkRow['kind'],
  token: string,
): Promise<{ link: LinkRow; person: PersonRow }> {
  const person = await lockPerson(work, (await openLink(work, kind, token)).personId as string);
  return { person, link: await spendLink(work, kind, token) };
}

/** Signs nobody in, so the second factor is still asked for. Returns recovery codes if an authenticator was enrolled. */
export async function resetPassword(context: Context, exchange: Exchange, body: ResetBody): Promise<string[]> {
  const { person: opened, secret } = await openReset(context, body.token);
  const names = (await membershipsOf(context, opened.id)).map(({ name }) => name);
  await requireStrongPassword(context, body.password, [opened.email, ...names]);
  if (opened.isLockedDown) await refuseFormerPassword(opened, body.password);
  const enrolment = secret
    ? { factor: enrolAuthenticator(context, secret, body.code), ...newRecoveryCodes() }
    : undefined;
  const passwordHash = await hashPassword(body.password);
  await context.transact(async (work) => {
    const { person } = await spendOwnLink(work, 'reset', body.token);
    await expireLinks(work, takeoverLinksOf(person.id));
    await endSessionsOf(work, person.id);
    await revokeTokensOf(work, person.id);
    await rememberDevice(work, exchange, person.id);
    const changes = {
      ...replacingPassword(person, passwordHash),
      isLockedDown: false,
      pendingEmail: null,
      ...(enrolment && { recoveryCodeHashes: enrolment.hashes }),
    };
    if (enrolment) await addFactor(work, person.id, enrolment.factor);
    await savePerson(work, person, changes, 'password-reset');
  });
  return enrolment?.codes ?? [];
}

/** "This wasn't me". It also undoes a change of address, and disarms the links that went to the intruder's. */
export async function lockDown(work: Work, token: string): Promise<void> {
  const { link, person } = await spendOwnLink(work, 'lockdown', token);
  const mailedSince = allOf(eq(links.personId, person.id), gt(links.sequence, link.sequence));
  await expireLinks(work, anyOf(mailedSince, takeoverLinksOf(person.id)));
  await endSessionsOf(work, person.id);
  await revokeTokensOf(work, person.id);
  await unlinkPerson(work, person.id);
  await forgetDevices(work, person.id);
  // The intruder may have been at work for a while before what this mail told of.
  await rollFactorsBack(work, person.id, addMilliseconds(link.createdAt, -DAY_MS));
  const email = link.email && !(await findPerson(work, link.email)) ? link.email : person.email;
  // The reset that follows gives no new recovery codes, or the mailbox alone would open the account.
  await savePerson(
    work,
    person,
    { email, pendingEmail: null, isLockedDown: true, recoveryCodeHashes: [] },
    'locked-down',
  );
}

/** For someone who has lost their authenticator. The action `second-factor-reset` mails them a link. */
export async function dropSecondFactor(
  work: Work,
  personId: string,
  action: 'second-factor-reset' | 'recovered',
): Promise<PersonRow> {
  const person = await lockPerson(work, personId);
  await expireLinks(work, takeoverLinksOf(personId));
  await endSessionsOf(work, personId);
  await revokeTokensOf(work, personId);
  await allowPassword(work, personId);
  await forgiveAccount(work, person.email);
  await eraseFactors(work, personId);
  await savePerson(work, person, { recoveryCodeHashes: [] }, action);
  return person;
}

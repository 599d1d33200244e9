import { eq, isNotNull, isNull, type SQL } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { ADMIN_ROLE, holdsRole } from '@contract/roles';
import type { Employer } from '../../../access/users';
import type { Context, Work } from '../../../platform/context';
import { allOf, among, anyOf } from '../../../platform/database/sql';
import { ApiError } from '../../../platform/errors';
import { ssoIdentities, ssoProviders, type SsoProviderRow } from '../../../schema/sign-on';
import { users, type UserRow } from '../../../schema/users';

export async function providerOf(
  { db }: Context,
  { vendorId, customerId }: Employer,
): Promise<SsoProviderRow | undefined> {
  const theirs = allOf(
    vendorId ? eq(ssoProviders.vendorId, vendorId) : isNull(ssoProviders.vendorId),
    customerId ? eq(ssoProviders.customerId, customerId) : isNull(ssoProviders.customerId),
  );
  return (await db.select().from(ssoProviders).where(theirs))[0];
}

export async function identityOf(
  { db }: Context,
  userId: string,
): Promise<typeof ssoIdentities.$inferSelect | undefined> {
  return (await db.select().from(ssoIdentities).where(eq(ssoIdentities.userId, userId)))[0];
}

export const isLinked = among(
  users.id,
  ssoIdentities.userId,
  anyOf(isNotNull(ssoIdentities.subject), isNotNull(ssoIdentities.stableId)),
);

export async function hasLinked({ db }: Context, userId: string): Promise<boolean> {
  return (await db.$count(users, allOf(eq(users.id, userId), isLinked))) > 0;
}

/** A company's admins keep their password as the way back in. */
export async function takesPassword(context: Context, user: UserRow): Promise<boolean> {
  const provider = await providerOf(context, user);
  if (!provider) return true;
  if ((await identityOf(context, user.id))?.isOnlyWay) return false;
  return !provider.isRequired || (user.confirmed && holdsRole(user, ADMIN_ROLE[user.accountType]));
}

export async function ssoRequired(context: Context, user: UserRow, status = 403, more = ''): Promise<ApiError> {
  const handle = (await providerOf(context, user))?.handle;
  return new ApiError(
    status,
    'sso-required',
    t('This company uses single sign-on, under the name “{handle}”.{more}', { handle, more }),
  );
}

export async function requirePasswordTaken(context: Context, user: UserRow): Promise<void> {
  if (!(await takesPassword(context, user))) throw await ssoRequired(context, user, 403, ` ${t('Sign in that way.')}`);
}

const identitiesOf = (personId: string): SQL => among(ssoIdentities.userId, users.id, eq(users.personId, personId));

/** An intruder may have linked their own account. One that came with the invitation stays. */
export async function unlinkPerson({ db }: Work, personId: string): Promise<void> {
  await db.delete(ssoIdentities).where(allOf(identitiesOf(personId), eq(ssoIdentities.isOnlyWay, false)));
}

/** For when an admin or the operator has vouched for the person's new password and authenticator. */
export async function allowPassword({ db }: Work, personId: string): Promise<void> {
  await db.update(ssoIdentities).set({ isOnlyWay: false }).where(identitiesOf(personId));
}

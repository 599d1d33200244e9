import { eq, ne } from 'drizzle-orm';
import type { CalendarDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { actsAs, ROLE_LABELS, ROLES_BY_ACCOUNT_TYPE, type AccountType, type Role } from '@contract/roles';
import type { Invitation } from '@contract/schemas/users';
import { listOf } from '@contract/text';
import { customerScope, vendorScope } from '../../access/companies';
import { hasAdmin, THE_FIRM, userScope, worksFor, type Employer } from '../../access/users';
import { userIdOf } from '../../platform/actor';
import type { Work } from '../../platform/context';
import { allOf, lockName, theRow } from '../../platform/database/sql';
import { conflict, forbidden, invalid } from '../../platform/errors';
import { people, users, type UserRow } from '../../schema/users';
import { userResource } from './resource';

/** Who invites into each kind of company with full trust. Sales and vendors are dealt with apart. */
const TRUSTED_INVITERS = {
  staff: ['admin'],
  vendor: ['admin', 'vendor-admin'],
  customer: ['manager', 'customer-admin'],
} as const;

/** Refuses an actor who may not invite into this company. Says whether their invitee needs no confirming. */
async function requireInviter(work: Work, employer: Employer): Promise<{ confirmed: boolean }> {
  const { actor } = work;
  if (employer.customerId) await customerScope.load(work, employer.customerId);
  if (employer.vendorId && (await vendorScope.load(work, employer.vendorId)).isHouse) {
    throw conflict(t('Direct customers have no partner, so nobody can be invited to it.'));
  }
  if (actsAs(actor, ...TRUSTED_INVITERS[employer.accountType])) return { confirmed: true };
  if (employer.customerId && actsAs(actor, 'vendor-admin')) return { confirmed: false };
  if (employer.accountType === 'staff' || !actsAs(actor, 'sales')) throw forbidden();
  if (await hasAdmin(work, employer)) throw forbidden(t('This company has an admin, who invites its users.'));
  return { confirmed: employer.accountType === 'vendor' };
}

export function requireRolesOf(accountType: AccountType, roles: Role[]): void {
  const allowed = ROLES_BY_ACCOUNT_TYPE[accountType];
  if (roles.every((role) => allowed.includes(role))) return;
  throw invalid({ roles: t('Choose from {allowed}.', { allowed: listOf(allowed.map((role) => ROLE_LABELS[role])) }) });
}

export function requireEndAhead({ actor }: Work, endsOn: CalendarDate | null | undefined): void {
  if (endsOn && endsOn <= actor.today) throw invalid({ endsOn: t('Choose a day after today.') });
}

/** The id of the person with this address, who is added if there is none. */
export async function personWith({ db, now }: Work, email: string): Promise<string> {
  await lockName(db, `person:${email}`);
  await db.insert(people).values({ email, createdAt: now }).onConflictDoNothing();
  return theRow(await db.select({ id: people.id }).from(people).where(eq(people.email, email))).id;
}

/** Adds an invited user. The action `invited` mails them a link; any other leaves that to the caller. */
export async function addUser(
  work: Work,
  employer: Employer,
  invitation: Invitation,
  action: 'invited' | 'created',
): Promise<UserRow> {
  const { confirmed } = await requireInviter(work, employer);
  requireRolesOf(employer.accountType, invitation.roles);
  const { email, name, endsOn } = invitation;
  requireEndAhead(work, endsOn);

  const personId = await personWith(work, email);
  if (
    await work.db.$count(users, allOf(eq(users.personId, personId), worksFor(employer), ne(users.status, 'removed')))
  ) {
    throw invalid({ email: t('Someone with this address already belongs to this company.') });
  }
  const roles = [...new Set(invitation.roles)];
  return userResource.insert(
    work,
    { ...employer, personId, name, roles, endsOn, confirmed, invitedById: userIdOf(work.actor) },
    action,
  );
}

export async function withdrawStaffInvitations(work: Work): Promise<void> {
  for (const user of await work.db
    .select()
    .from(users)
    .where(allOf(worksFor(THE_FIRM), eq(users.status, 'invited')))) {
    await userResource.save(work, user, { status: 'removed' }, 'removed');
  }
}

export async function confirmUser(work: Work, id: string): Promise<UserRow> {
  const user = await userScope.lock(work, id);
  if (user.status === 'removed') throw conflict(t('This user is in the state “removed”, so they cannot be confirmed.'));
  return user.confirmed ? user : userResource.save(work, user, { confirmed: true }, 'confirmed');
}

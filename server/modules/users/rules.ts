import { INVITERS } from '@contract/records/users';
import { actsAs, ADMIN_ROLE, holdsRole } from '@contract/roles';
import type { Actor } from '../../platform/actor';
import type { UserRow } from '../../schema/users';

export const CONFIRMERS = ['manager', 'customer-admin'] as const;
export const COMPANY_ADMINS = ['admin', 'vendor-admin', 'customer-admin'] as const;

/** An admin of the firm, or of the user's own company. A vendor is never one of a customer's user. */
export function administers(actor: Actor, user: UserRow): boolean {
  if (holdsRole(actor, 'admin')) return true;
  return (user.vendorId ?? user.customerId) === actor.companyId && holdsRole(actor, ADMIN_ROLE[user.accountType]);
}

export function mayEdit(actor: Actor, user: UserRow): boolean {
  return administers(actor, user) || (user.accountType === 'customer' && actsAs(actor, 'manager'));
}

/** Whoever sent an invitation may also repeat it or take it back. */
export function handlesInvitation(actor: Actor, user: UserRow): boolean {
  return mayEdit(actor, user) || (user.invitedById === actor.userId && actsAs(actor, ...INVITERS));
}

export function actionsOnUser(user: UserRow, actor: Actor): string[] {
  const { status } = user;
  if (status === 'removed') return [];
  const isOthers = administers(actor, user) && user.id !== actor.userId && status !== 'invited';
  const isInvitation = status === 'invited' && handlesInvitation(actor, user);
  const open = {
    confirm: !user.confirmed && actsAs(actor, ...CONFIRMERS),
    edit: mayEdit(actor, user),
    resend: isInvitation,
    revoke: isInvitation,
    lock: isOthers && status === 'active',
    unlock: isOthers && status === 'locked',
    resetSecondFactor: isOthers && user.personId !== actor.personId,
    remove: isOthers,
  };
  return Object.entries(open).flatMap(([action, isOpen]) => (isOpen ? action : []));
}

import { eq, isNull, sql, type SQL } from 'drizzle-orm';
import { actsAs, ADMIN_ROLE, holdsRole } from '@contract/roles';
import type { Actor } from '../platform/actor';
import type { Context } from '../platform/context';
import { ALL_ROWS, allOf, anyOf } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { users, type UserRow } from '../schema/users';
import { sellsTo } from './standing';

export const userScope = defineScope('user', users, (actor) => {
  if (actsAs(actor, 'manager')) return ALL_ROWS;
  const isVendorAdmin = holdsRole(actor, 'vendor-admin');
  return anyOf(
    eq(users.id, actor.userId),
    holdsRole(actor, 'sales') && anyOf(eq(users.accountType, 'vendor'), eq(users.accountType, 'customer')),
    isVendorAdmin && eq(users.vendorId, actor.companyId),
    isVendorAdmin && sellsTo(actor, users.customerId),
    holdsRole(actor, 'customer-admin') && actor.confirmed && eq(users.customerId, actor.companyId),
  );
});

/** The firm, a vendor or a customer. */
export type Employer = Pick<UserRow, 'accountType'> & Partial<Pick<UserRow, 'vendorId' | 'customerId'>>;

export const THE_FIRM: Employer = { accountType: 'staff' };

export function employerOf({ accountType, companyId }: Actor): Employer {
  if (accountType === 'staff') return THE_FIRM;
  return accountType === 'vendor' ? { accountType, vendorId: companyId } : { accountType, customerId: companyId };
}

export function worksFor({ vendorId, customerId }: Employer): SQL {
  return allOf(
    vendorId ? eq(users.vendorId, vendorId) : isNull(users.vendorId),
    customerId ? eq(users.customerId, customerId) : isNull(users.customerId),
  );
}

/** Only an active, confirmed admin counts. */
export function isAdminOf(employer: Employer): SQL {
  const holdsIt = sql`${ADMIN_ROLE[employer.accountType]} = any(${users.roles})`;
  return allOf(worksFor(employer), holdsIt, eq(users.status, 'active'), eq(users.confirmed, true));
}

export async function hasAdmin({ db }: Pick<Context, 'db'>, employer: Employer): Promise<boolean> {
  return (await db.$count(users, isAdminOf(employer))) > 0;
}

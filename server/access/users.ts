import { eq } from 'drizzle-orm';
import { actsAs, holdsRole } from '@contract/roles';
import { ALL_ROWS, anyOf } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { users } from '../schema/users';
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

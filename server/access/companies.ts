import type { PgColumn } from 'drizzle-orm/pg-core';
import { eq, type SQL, type SQLWrapper } from 'drizzle-orm';
import { actsAs } from '@contract/roles';
import type { Actor } from '../platform/actor';
import { ALL_ROWS, allOf, among, anyOf, NO_ROWS } from '../platform/database/sql';
import { defineScope, type RecordTable, type Scope } from '../platform/scope';
import { customers, mergedCustomers, vendors } from '../schema/companies';
import { teamMembers } from '../schema/projects';
import { defineOwnedScope, isNotDeleted } from './deletions';
import { currentPlacesOf } from './standing';

function vendorsOf(actor: Actor): SQL {
  if (actsAs(actor, 'manager', 'sales')) return ALL_ROWS;
  return actor.accountType === 'vendor' ? eq(vendors.id, actor.companyId) : NO_ROWS;
}

function customersOf(actor: Actor): SQL {
  if (actsAs(actor, 'manager', 'sales')) return ALL_ROWS;
  if (actor.accountType === 'vendor') return eq(customers.vendorId, actor.companyId);
  if (actor.accountType === 'customer') return eq(customers.id, actor.companyId);
  return actsAs(actor, 'engineer') ? among(customers.id, teamMembers.customerId, currentPlacesOf(actor)) : NO_ROWS;
}

export const vendorScope = defineScope('partner', vendors, (actor) =>
  allOf(vendorsOf(actor), isNotDeleted('vendorId', vendors.id)),
);
export const customerScope: Scope<typeof customers> = {
  ...defineScope('customer', customers, (actor) => allOf(customersOf(actor), isNotDeleted('customerId', customers.id))),
  successorOf: async ({ db }, id) =>
    (await db.select().from(mergedCustomers).where(eq(mergedCustomers.formerId, id)))[0]?.customerId,
};

/** `id` names this customer, or one that was merged into it. */
export const isOrWas = (id: SQLWrapper, customerId: string): SQL =>
  anyOf(eq(id, customerId), among(id, mergedCustomers.formerId, eq(mergedCustomers.customerId, customerId)));

/** The vendor that this customer has now. */
export function isVendorOf(vendorId: SQLWrapper, actor: Actor): SQL {
  return among(vendorId, customers.vendorId, eq(customers.id, actor.companyId));
}

/**
 * For a table whose rows are seen by whoever sees their customer.
 * @public docs/adding-a-resource.md builds on it.
 */
export function scopeOfCustomers<Table extends RecordTable & { customerId: PgColumn }>(
  noun: string,
  table: Table,
): Scope<Table> {
  return defineOwnedScope(noun, table, (actor) => customerScope.holds(actor, table.customerId));
}

import { eq, type SQL, type SQLWrapper } from 'drizzle-orm';
import { actsAs } from '@contract/roles';
import type { Actor } from '../platform/actor';
import { ALL_ROWS, allOf, among, NO_ROWS } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { customers, vendors } from '../schema/companies';
import { teamMembers } from '../schema/projects';
import { isNotDeleted } from './deletions';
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
export const customerScope = defineScope('customer', customers, (actor) =>
  allOf(customersOf(actor), isNotDeleted('customerId', customers.id)),
);

/** The vendor that this customer has now. */
export function isVendorOf(vendorId: SQLWrapper, actor: Actor): SQL {
  return among(vendorId, customers.vendorId, eq(customers.id, actor.companyId));
}

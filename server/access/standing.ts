import { eq, gt, isNull, type SQL, type SQLWrapper } from 'drizzle-orm';
import { actsAs, holdsRole } from '@contract/roles';
import type { Actor } from '../platform/actor';
import { ALL_ROWS, allOf, among, anyOf, NO_ROWS } from '../platform/database/sql';
import { customers } from '../schema/companies';
import { projectGrants, teamMembers } from '../schema/projects';

// Where a person stands towards a project. The scopes beside this file are built from these conditions.

/** The columns that tie a row to its project and its customer. */
export interface Owned {
  projectId: SQLWrapper;
  customerId: SQLWrapper;
}

export function currentPlacesOf(actor: Actor): SQL {
  return allOf(
    eq(teamMembers.userId, actor.userId),
    anyOf(isNull(teamMembers.endsOn), gt(teamMembers.endsOn, actor.today)),
  );
}

/** One of the project's engineers today. An admin or a manager is not, unless they hold that role too. */
export function isEngineerOn(actor: Actor, projectId: SQLWrapper): SQL<boolean> {
  return holdsRole(actor, 'engineer') ? among(projectId, teamMembers.projectId, currentPlacesOf(actor)) : NO_ROWS;
}

/** The project's engineers, and managers: those who see work in progress. */
export function isOnTeam(actor: Actor, projectId: SQLWrapper): SQL<boolean> {
  return actsAs(actor, 'manager') ? ALL_ROWS : isEngineerOn(actor, projectId);
}

export function sellsTo(actor: Actor, customerId: SQLWrapper): SQL {
  return actor.accountType === 'vendor'
    ? among(customerId, customers.id, eq(customers.vendorId, actor.companyId))
    : NO_ROWS;
}

/** The customer's admin, or a member who was granted the project, confirmed or not. */
function isClientOf(actor: Actor, { projectId, customerId }: Owned): SQL {
  if (actor.accountType !== 'customer') return NO_ROWS;
  const granted = among(projectId, projectGrants.projectId, eq(projectGrants.userId, actor.userId));
  return allOf(eq(customerId, actor.companyId), !holdsRole(actor, 'customer-admin') && granted);
}

export function isConfirmedClientOf(actor: Actor, row: Owned): SQL {
  return actor.confirmed ? isClientOf(actor, row) : NO_ROWS;
}

/** Names, stages and dates. */
export function seesProgress(actor: Actor, row: Owned): SQL {
  if (actsAs(actor, 'manager', 'sales')) return ALL_ROWS;
  return anyOf(isEngineerOn(actor, row.projectId), sellsTo(actor, row.customerId), isClientOf(actor, row));
}

/** Those outside the firm who get published findings and approved reports. */
export function receivesResults(actor: Actor, row: Owned): SQL {
  if (actor.accountType !== 'vendor') return isConfirmedClientOf(actor, row);
  return among(
    row.customerId,
    customers.id,
    allOf(eq(customers.vendorId, actor.companyId), eq(customers.shareResults, true)),
  );
}

import { eq, isNull, sql, type SQL } from 'drizzle-orm';
import { INTEGRATORS } from '@contract/integrations';
import { holdsRole } from '@contract/roles';
import type { Actor } from '../platform/actor';
import { allOf, anyOf, NO_ROWS } from '../platform/database/sql';
import { deliveries, integrations } from '../schema/integrations';
import { defineOwnedScope } from './deletions';

/** The integrations of the actor's own company. The firm does not see a customer's. */
export function ofOwnCompany({ accountType, companyId, confirmed }: Actor): SQL {
  if (accountType === 'staff') return isNull(integrations.customerId);
  return accountType === 'customer' && confirmed ? eq(integrations.customerId, companyId) : NO_ROWS;
}

export const integrationScope = defineOwnedScope('integration', integrations, (actor) =>
  holdsRole(actor, ...INTEGRATORS) ? ofOwnCompany(actor) : NO_ROWS,
);

export const deliveryScope = defineOwnedScope('delivery', deliveries, (actor) =>
  integrationScope.holds(actor, deliveries.integrationId),
);

/** The integrations that may hear of a project: its customer's and the firm's, unless they name other projects. */
export function coversProject({ projectId, customerId }: { projectId: string; customerId: string }): SQL {
  return allOf(
    eq(integrations.isComplete, true),
    anyOf(isNull(integrations.customerId), eq(integrations.customerId, customerId)),
    sql`(cardinality(${integrations.projectIds}) = 0 or ${projectId}::uuid = any(${integrations.projectIds}))`,
  );
}

import { eq } from 'drizzle-orm';
import { actsAs, holdsRole } from '@contract/roles';
import { ALL_ROWS, NO_ROWS } from '../platform/database/sql';
import { aiCalls, aiConsents } from '../schema/ai';
import { defineOwnedScope } from './deletions';

export const aiCallScope = defineOwnedScope('call', aiCalls, (actor) => (actsAs(actor, 'admin') ? ALL_ROWS : NO_ROWS));

export const aiConsentScope = defineOwnedScope('consent', aiConsents, (actor) => {
  if (actsAs(actor, 'admin')) return ALL_ROWS;
  return holdsRole(actor, 'customer-admin') ? eq(aiConsents.customerId, actor.companyId) : NO_ROWS;
});

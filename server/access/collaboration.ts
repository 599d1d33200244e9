import { eq } from 'drizzle-orm';
import { allOf, anyOf } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { actionItems } from '../schema/action-items';
import { isConfirmedClientOf, isOnTeam } from './standing';

// What the team and the customer exchange while a test runs.

export const actionItemScope = defineScope('action item', actionItems, (actor) =>
  anyOf(
    isOnTeam(actor, actionItems.projectId),
    allOf(eq(actionItems.shared, true), isConfirmedClientOf(actor, actionItems)),
  ),
);

import { eq } from 'drizzle-orm';
import { holdsRole } from '@contract/roles';
import { allOf, anyOf } from '../platform/database/sql';
import { actionItems } from '../schema/action-items';
import { logEntries, notes } from '../schema/notebook';
import { checklistSteps, credentials } from '../schema/preparation';
import { statusUpdates } from '../schema/status-updates';
import { defineOwnedScope } from './deletions';
import { isInsider } from './projects';
import { isConfirmedClientOf, isEngineerOn, isOnTeam, receivesResults } from './standing';

// What the team and the customer exchange while a test runs.

export const actionItemScope = defineOwnedScope('action item', actionItems, (actor) =>
  anyOf(
    isOnTeam(actor, actionItems.projectId),
    allOf(eq(actionItems.shared, true), isConfirmedClientOf(actor, actionItems)),
  ),
);

export const statusUpdateScope = defineOwnedScope('status update', statusUpdates, (actor) =>
  anyOf(
    isOnTeam(actor, statusUpdates.projectId),
    allOf(eq(statusUpdates.status, 'ended'), receivesResults(actor, statusUpdates)),
  ),
);

export const checklistScope = defineOwnedScope('checklist step', checklistSteps, (actor) =>
  isInsider(actor, checklistSteps),
);

/** Who may know of a credential, and so withdraw it. Of these, only the project's engineers can read its secret. */
export const credentialScope = defineOwnedScope('credential', credentials, (actor) =>
  anyOf(
    isEngineerOn(actor, credentials.projectId),
    allOf(eq(credentials.createdById, actor.userId), isInsider(actor, credentials)),
    holdsRole(actor, 'customer-admin') && isConfirmedClientOf(actor, credentials),
  ),
);

export const noteScope = defineOwnedScope('note', notes, (actor) => isOnTeam(actor, notes.projectId));

export const logScope = defineOwnedScope('log entry', logEntries, (actor) => isOnTeam(actor, logEntries.projectId));

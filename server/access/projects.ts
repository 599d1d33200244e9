import { eq, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { Actor } from '../platform/actor';
import { anyOf, jsonObject, lookUp } from '../platform/database/sql';
import { checklistSteps } from '../schema/preparation';
import { projects } from '../schema/projects';
import { defineOwnedScope } from './deletions';
import { isConfirmedClientOf, isOnTeam, seesProgress, type Owned } from './standing';

export const ownProject: Owned = { projectId: projects.id, customerId: projects.customerId };

/** The team and the customer's own people, who see scope and staffing as well as progress. */
export function isInsider(actor: Actor, row: Owned): SQL<boolean> {
  return anyOf(isOnTeam(actor, row.projectId), isConfirmedClientOf(actor, row));
}

/** How much of an assessment's checklist is settled. It is part of progress, so it needs no scope of its own. */
export function checklistShareOf(assessmentId: SQLWrapper): SQL {
  const share = jsonObject({
    done: sql`count(*) filter (where ${checklistSteps.state} <> 'open')`,
    total: sql`count(*)`,
  });
  return lookUp(share, checklistSteps, eq(checklistSteps.assessmentId, assessmentId));
}

export const projectScope = defineOwnedScope('project', projects, (actor) => seesProgress(actor, ownProject));
/** The projects that the actor works on. */
export const teamProjectScope = defineOwnedScope('project', projects, (actor) => isOnTeam(actor, projects.id));

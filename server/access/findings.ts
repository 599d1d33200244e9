import { eq, isNotNull, type SQL, type SQLWrapper } from 'drizzle-orm';
import { holdsRole } from '@contract/roles';
import type { Actor } from '../platform/actor';
import { allOf, among, anyOf } from '../platform/database/sql';
import { assessments } from '../schema/assessments';
import { assessmentFindings, findingLocations, findings } from '../schema/findings';
import { proofreads } from './assessments';
import { defineOwnedScope } from './deletions';
import { isOnTeam, receivesResults } from './standing';

export const findingScope = defineOwnedScope('finding', findings, (actor) => {
  if (actor.accountType !== 'staff')
    return allOf(isNotNull(findings.publishedRevisionId), receivesResults(actor, findings));
  return anyOf(
    isOnTeam(actor, findings.projectId),
    holdsRole(actor, 'proofreader') &&
      among(findings.id, assessmentFindings.findingId, proofreads(actor, assessmentFindings.assessmentId)),
  );
});

/** The team at any stage, and a proofreader while a report that holds it is in `draft`. */
export function editsFinding(actor: Actor): SQL<boolean> {
  const inDraft = among(assessmentFindings.assessmentId, assessments.id, eq(assessments.stage, 'draft'));
  return anyOf(
    isOnTeam(actor, findings.projectId),
    holdsRole(actor, 'proofreader') && among(findings.id, assessmentFindings.findingId, inDraft),
  );
}

/** Staff read a finding's present locations, and everyone else its published ones. */
export const isShownLocation = (actor: Actor): SQL =>
  eq(actor.accountType === 'staff' ? findingLocations.inDraft : findingLocations.published, true);

/** A row of `findings` has a location on this asset, as the actor reads it. */
export function locatesFinding(actor: Actor, assetId: SQLWrapper | string): SQL {
  return among(
    findings.id,
    findingLocations.findingId,
    allOf(eq(findingLocations.assetId, assetId), isShownLocation(actor)),
  );
}

import { eq, inArray, isNotNull, ne, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { OPEN_STATUSES } from '@contract/lifecycles/findings';
import { actsAs, holdsRole } from '@contract/roles';
import type { Actor } from '../platform/actor';
import type { Context } from '../platform/context';
import { allOf, among, anyOf, jsonObject, lookUp } from '../platform/database/sql';
import { forbidden } from '../platform/errors';
import { assessments } from '../schema/assessments';
import {
  assessmentFindings,
  findingLocations,
  findingRevisions,
  findings,
  type FindingRow,
  type WordingField,
} from '../schema/findings';
import { projects, type ProjectRow } from '../schema/projects';
import { proofreads } from './assessments';
import { defineOwnedScope, isDeleted } from './deletions';
import { isInsider, ownProject, projectScope } from './projects';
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

/** For one who sees nearly every finding, the few that `findingScope` leaves out. */
export function hiddenFindings(actor: Actor): SQL | undefined {
  const seesAll = actor.accountType === 'staff' && actsAs(actor, 'manager');
  return seesAll ? isDeleted('customerId', findings.customerId) : undefined;
}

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

/** The same, where the finding is open and has not been fixed on this asset. */
export function isOpenOn(actor: Actor, assetId: SQLWrapper | string): SQL {
  const isUnfixed = allOf(
    eq(findingLocations.assetId, assetId),
    isShownLocation(actor),
    ne(findingLocations.status, 'fixed'),
  );
  return allOf(inArray(findings.status, OPEN_STATUSES), among(findings.id, findingLocations.findingId, isUnfixed));
}

/** A finding for its team or the customer's own people. Anyone else who can read it is refused with 403. */
export async function loadFindingAsInsider(context: Context, id: string): Promise<FindingRow> {
  const finding = await findingScope.load(context, id);
  if (await context.db.$count(findings, allOf(eq(findings.id, id), isInsider(context.actor, findings)))) return finding;
  throw forbidden(t("This is open only to the project's team and the customer's confirmed users."));
}

/** A project whose results the actor gets. One who sees only its progress is refused with 403. */
export async function loadProjectForResults(context: Context, id: string): Promise<ProjectRow> {
  const project = await projectScope.load(context, id);
  const getsResults = anyOf(isOnTeam(context.actor, projects.id), receivesResults(context.actor, ownProject));
  if (await context.db.$count(projects, allOf(eq(projects.id, id), getsResults))) return project;
  throw forbidden(t("This project's results are not shared with you."));
}

/** A field of the published revision of the finding that another table's row points at. */
export function publishedValue(field: WordingField, findingId: SQLWrapper): SQL {
  const revisionId = lookUp(findings.publishedRevisionId, findings, eq(findings.id, findingId));
  return lookUp(findingRevisions[field], findingRevisions, eq(findingRevisions.id, revisionId));
}

/** `{id, name}` of a finding, with the title that this reader may see. */
export function findingReference(actor: Actor, findingId: SQLWrapper): SQL {
  const own = (column: SQLWrapper): SQL => lookUp(column, findings, eq(findings.id, findingId));
  const title = actor.accountType === 'staff' ? own(findings.title) : publishedValue('title', findingId);
  return jsonObject({ id: findingId, name: sql`${own(findings.reference)} || ' ' || ${title}` });
}

import { between, desc, eq, inArray, isNull, lt, ne, not, sql, type SQL } from 'drizzle-orm';
import { addDays } from '@contract/dates';
import { DUE_SOON_DAYS, findingLifecycle, OPEN_STATUSES, RETEST_MOVES } from '@contract/lifecycles/findings';
import { findingRecords } from '@contract/records/findings';
import { PublishedFinding, StaffFinding } from '@contract/schemas/findings';
import { SEVERITIES_ASCENDING } from '@contract/severity';
import { withoutInternal } from '../../access/finding-fields';
import { editsFinding, findingScope, isOpenOn, isShownLocation, locatesFinding } from '../../access/findings';
import { holderOf, whileOnProject } from '../../access/people';
import { isInsider } from '../../access/projects';
import { isOnTeam } from '../../access/standing';
import type { Actor } from '../../platform/actor';
import {
  allOf,
  among,
  anyOf,
  jsonObject,
  jsonRows,
  onlyWhere,
  referenceTo,
  rowReader,
} from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { assessments } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { customers } from '../../schema/companies';
import { findingControls } from '../../schema/controls';
import { deadlineMoves } from '../../schema/deadlines';
import {
  assessmentFindings,
  findingLocations,
  findingRevisions,
  findings,
  findingStatusEvents,
  WORDING_FIELDS,
} from '../../schema/findings';
import { projects } from '../../schema/projects';
import { behind } from './as-of';
import { customColumns, holdsValues } from './custom';

const isStaff = (actor: Actor): boolean => actor.accountType === 'staff';

const ofPublished = rowReader(findingRevisions, eq(findingRevisions.id, findings.publishedRevisionId));

/** These take the columns' places outside the firm, so that search, sort and filters see only published words too. */
const publishedWording: Record<string, SQL> = Object.fromEntries(
  WORDING_FIELDS.map((field) => {
    const value = field === 'custom' ? withoutInternal(findingRevisions.custom) : findingRevisions[field];
    return [field, ofPublished(value)];
  }),
);

const placesOfFinding = among(
  assessments.id,
  assessmentFindings.assessmentId,
  eq(assessmentFindings.findingId, findings.id),
);
// An imported assessment has no dates, and is older than its number says.
const newestFirst = sql`${assessments.startsOn} is null, ${desc(assessments.number)}`;
const ofLatest = rowReader(assessments, placesOfFinding, newestFirst);

/** An accepted risk has no deadline to miss, also while its retest waits. */
const isDue = allOf(inArray(findings.status, OPEN_STATUSES), isNull(findings.acceptedUntil));
const isOverdue = ({ today }: Actor): SQL => allOf(isDue, lt(findings.dueOn, today));

function urgencyFor(actor: Actor): SQL<number> {
  const severity = isStaff(actor) ? findings.severity : publishedWording.severity;
  const rank = sql`array_position(${`{${SEVERITIES_ASCENDING.join()}}`}::text[], ${severity})`;
  return sql`(${rank} * 1000000 + coalesce(date '2999-12-31' - ${findings.dueOn}, 0))`;
}

function locationsFor(actor: Actor): SQL {
  const { id, assetId, place, status, published, findingId, sequence } = findingLocations;
  const shown = allOf(eq(findingId, findings.id), isShownLocation(actor));
  return jsonRows(
    findingLocations,
    { id, assetId, asset: referenceTo(assets, assetId), place, status, published },
    shown,
    sequence,
  );
}

export const findingResource = defineResource(findingRecords, {
  scope: findingScope,
  computed: (actor) => ({
    ...(!isStaff(actor) && publishedWording),
    customer: referenceTo(customers, findings.customerId),
    project: referenceTo(projects, findings.projectId),
    locations: locationsFor(actor),
    hasUnpublishedChanges: sql<boolean>`coalesce(${findings.publishedRevisionId} <> ${findings.currentRevisionId}, false)`,
    assessmentId: ofLatest(assessments.id),
    assessment: ofLatest(jsonObject({ id: assessments.id, name: assessments.name })),
    overdue: sql<boolean>`coalesce(${isOverdue(actor)}, false)`,
    assigneeId: onlyWhere(isInsider(actor, findings), whileOnProject(findings.assigneeId, findings, actor.today)),
    assignee: onlyWhere(isInsider(actor, findings), holderOf(findings.assigneeId, findings, actor.today)),
    acceptedUntil: onlyWhere(ne(findings.status, 'false-positive'), findings.acceptedUntil),
    urgency: urgencyFor(actor),
    isInside: isInsider(actor, findings),
    isEditor: editsFinding(actor),
    isTeam: isOnTeam(actor, findings.projectId),
  }),
  viewFor: (actor) => (isStaff(actor) ? StaffFinding : PublishedFinding),
  exported: StaffFinding.keyof().options.filter((field) => field !== 'urgency' && field !== 'custom'),
  moreColumns: customColumns,
  bookkeeping: ['currentRevisionId', 'publishedRevisionId'],
  // The version guards the text, and an engineer who is writing must not be refused over these.
  unversioned: ['dueOn', 'status', 'acceptedUntil', 'assigneeId', 'dueSoonToldFor', 'overdueToldFor', 'expiryToldFor'],
  isSearchIndexed: true,
  parts: [findingControls, deadlineMoves, assessmentFindings, findingLocations, findingRevisions, findingStatusEvents],
  filterBy: {
    figure: behind,
    control: (controls: string[]) =>
      among(findings.id, findingControls.findingId, inArray(findingControls.control, controls)),
    custom: (pairs: string[], actor) =>
      holdsValues(isStaff(actor) ? findings.custom : sql`${publishedWording.custom}`, pairs),
    deadline: (which: string[], actor) =>
      anyOf(
        which.includes('overdue') && isOverdue(actor),
        which.includes('asked') &&
          allOf(
            isDue,
            isInsider(actor, findings),
            among(findings.id, deadlineMoves.findingId, eq(deadlineMoves.status, 'waiting')),
          ),
        which.includes('soon') &&
          allOf(isDue, between(findings.dueOn, actor.today, addDays(actor.today, DUE_SOON_DAYS))),
      ),
    assetId: (id: string, actor) => locatesFinding(actor, id),
    openOn: (id: string, actor) => isOpenOn(actor, id),
    closedOn: (id: string, actor) => allOf(locatesFinding(actor, id), not(isOpenOn(actor, id))),
    assessmentId: (id: string) =>
      among(findings.id, assessmentFindings.findingId, eq(assessmentFindings.assessmentId, id)),
  },
  can: ({ isEditor, isTeam, isInside, writing, status, publishedAt }, actor) => [
    ...(isInside
      ? [
          'comment',
          ...findingLifecycle.open(status, actor).filter((move) => publishedAt || !RETEST_MOVES.includes(move)),
        ]
      : []),
    ...(isEditor ? ['edit'] : []),
    ...(isTeam && writing === 'draft' ? ['ready'] : []),
    ...(isTeam && !publishedAt ? ['delete'] : []),
  ],
});

import { between, desc, eq, inArray, lt, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { addDays } from '@contract/dates';
import { DUE_SOON_DAYS, findingLifecycle, OPEN_STATUSES, RETEST_MOVES } from '@contract/lifecycles/findings';
import { ROLES } from '@contract/roles';
import { Id } from '@contract/schemas/common';
import { PublishedFinding, StaffFinding } from '@contract/schemas/findings';
import { editsFinding, findingScope, isShownLocation, locatesFinding } from '../../access/findings';
import { isInsider } from '../../access/projects';
import { isOnTeam } from '../../access/standing';
import type { Actor } from '../../platform/actor';
import { allOf, among, anyOf, jsonRows, lookUp, onlyWhere, referenceTo } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { assessments } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { customers } from '../../schema/companies';
import {
  assessmentFindings,
  findingLocations,
  findingRevisions,
  findings,
  WORDING_FIELDS,
} from '../../schema/findings';
import { projects } from '../../schema/projects';
import { users } from '../../schema/users';
import { figureFilter } from './as-of';

const isStaff = (actor: Actor): boolean => actor.accountType === 'staff';

/** These take the columns' places outside the firm, so that search, sort and filters see only published words too. */
const publishedWording: Record<string, SQL> = Object.fromEntries(
  WORDING_FIELDS.map((field) => [
    field,
    lookUp(findingRevisions[field], findingRevisions, eq(findingRevisions.id, findings.publishedRevisionId)),
  ]),
);

const placesOfFinding = among(
  assessments.id,
  assessmentFindings.assessmentId,
  eq(assessmentFindings.findingId, findings.id),
);
// An imported assessment has no dates, and is older than its number says.
const newestFirst = sql`${assessments.startsOn} is null, ${desc(assessments.number)}`;
const latestAssessmentId = lookUp<string>(assessments.id, assessments, placesOfFinding, newestFirst);

const isOpen = inArray(findings.status, OPEN_STATUSES);
const isOverdue = ({ today }: Actor): SQL => allOf(isOpen, lt(findings.dueOn, today));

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

export const findingResource = defineResource({
  name: 'finding',
  plural: 'findings',
  scope: findingScope,
  readers: ROLES.filter((role) => role !== 'sales'),
  computed: (actor) => ({
    ...(!isStaff(actor) && publishedWording),
    customer: referenceTo(customers, findings.customerId),
    project: referenceTo(projects, findings.projectId),
    locations: locationsFor(actor),
    hasUnpublishedChanges: sql<boolean>`coalesce(${findings.publishedRevisionId} <> ${findings.currentRevisionId}, false)`,
    assessmentId: latestAssessmentId,
    assessment: referenceTo(assessments, latestAssessmentId),
    overdue: sql<boolean>`coalesce(${isOverdue(actor)}, false)`,
    assigneeId: onlyWhere(isInsider(actor, findings), findings.assigneeId),
    assignee: onlyWhere(isInsider(actor, findings), referenceTo(users, findings.assigneeId)),
    isInside: isInsider(actor, findings),
    isEditor: editsFinding(actor),
    isTeam: isOnTeam(actor, findings.projectId),
  }),
  views: [PublishedFinding, StaffFinding],
  viewFor: (actor) => (isStaff(actor) ? StaffFinding : PublishedFinding),
  search: ['title', 'reference', 'category', 'description'],
  searchText: ['title', 'reference', 'category', 'description'],
  filters: ['projectId', 'customerId', 'severity', 'status', 'category', 'writing', 'assigneeId'],
  namedFilters: {
    figure: figureFilter,
    deadline: {
      value: z.preprocess((value) => [value].flat(), z.array(z.enum(['overdue', 'soon']))),
      where: (which: string[], actor) =>
        anyOf(
          which.includes('overdue') && isOverdue(actor),
          which.includes('soon') &&
            allOf(isOpen, between(findings.dueOn, actor.today, addDays(actor.today, DUE_SOON_DAYS))),
        ),
    },
    assetId: { value: Id, where: (id: string, actor) => locatesFinding(actor, id) },
    assessmentId: {
      value: Id,
      where: (id: string) => among(findings.id, assessmentFindings.findingId, eq(assessmentFindings.assessmentId, id)),
    },
  },
  sort: [
    '-severity',
    'title',
    'number',
    'reference',
    'status',
    'cvssScore',
    'project',
    'customer',
    'dueOn',
    'assignee',
    'publishedAt',
  ],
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

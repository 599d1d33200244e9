import { desc, eq, sql, type SQL } from 'drizzle-orm';
import { ROLES } from '@contract/roles';
import { Id } from '@contract/schemas/common';
import { PublishedFinding, StaffFinding } from '@contract/schemas/findings';
import { editsFinding, findingScope, isShownLocation, locatesFinding } from '../../access/findings';
import { isOnTeam } from '../../access/standing';
import type { Actor } from '../../platform/actor';
import { allOf, among, jsonRows, lookUp, referenceTo } from '../../platform/database/sql';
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
const latestAssessmentId = lookUp<string>(assessments.id, assessments, placesOfFinding, desc(assessments.number));

function locationsFor(actor: Actor): SQL {
  const { id, assetId, place, status, findingId, sequence } = findingLocations;
  const shown = allOf(eq(findingId, findings.id), isShownLocation(actor));
  return jsonRows(
    findingLocations,
    { id, assetId, asset: referenceTo(assets, assetId), place, status },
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
    isEditor: editsFinding(actor),
    isTeam: isOnTeam(actor, findings.projectId),
  }),
  views: [PublishedFinding, StaffFinding],
  viewFor: (actor) => (isStaff(actor) ? StaffFinding : PublishedFinding),
  search: ['title', 'reference', 'category', 'description'],
  filters: ['projectId', 'customerId', 'severity', 'status', 'category', 'writing'],
  namedFilters: {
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
    'publishedAt',
  ],
  can: ({ isEditor, isTeam, writing }) => [
    ...(isEditor ? ['edit'] : []),
    ...(isTeam && writing === 'draft' ? ['ready'] : []),
  ],
});

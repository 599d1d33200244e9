import { eq, sql } from 'drizzle-orm';
import { ROLES } from '@contract/roles';
import { Report, StaffReport } from '@contract/schemas/files';
import { reportScope } from '../../access/files';
import { jsonObject, lookUp, referenceTo } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { reviews } from '../../schema/assessments';
import { reports } from '../../schema/files';
import { users } from '../../schema/users';

const { approved, reason, createdAt } = reviews;
const review = lookUp(
  jsonObject({ approved, reason, createdAt, reviewer: referenceTo(users, reviews.reviewerId) }),
  reviews,
  eq(reviews.id, reports.reviewId),
);

const superseded = sql<boolean>`(${reports.kind} = 'final' and exists (select from ${reports} later
  where later.assessment_id = ${reports.assessmentId} and later.kind = 'final' and later.format = ${reports.format}
  and later.status = 'done' and later.sequence > ${reports.sequence}))`;

export const reportResource = defineResource({
  name: 'report',
  plural: 'reports',
  scope: reportScope,
  readers: ROLES.filter((role) => role !== 'sales'),
  computed: () => ({
    url: sql<string>`'/api/reports/' || ${reports.id} || '/file'`,
    createdBy: referenceTo(users, reports.createdById),
    review,
    superseded,
  }),
  views: [Report, StaffReport],
  viewFor: (actor) => (actor.accountType === 'staff' ? StaffReport : Report),
  search: ['name'],
  filters: ['kind', 'format', 'status', 'superseded'],
  sort: ['-createdAt', 'name'],
});

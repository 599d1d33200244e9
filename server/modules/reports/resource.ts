import { eq, sql } from 'drizzle-orm';
import { FIXERS } from '@contract/lifecycles/findings';
import { documentRecords, reportRecords } from '@contract/records/reports';
import { actsAs, TEAM } from '@contract/roles';
import { ATTESTERS, FurtherDocument, Report, StaffReport } from '@contract/schemas/files';
import { documentScope, reportScope } from '../../access/files';
import { jsonObject, lookUp, referenceTo } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { reviews } from '../../schema/assessments';
import { reports } from '../../schema/files';
import { users } from '../../schema/users';

export const RETRIERS = [...FIXERS, 'proofreader'] as const;

const { approved, reason, createdAt } = reviews;
const review = lookUp(
  jsonObject({ approved, reason, createdAt, reviewer: referenceTo(users, reviews.reviewerId) }),
  reviews,
  eq(reviews.id, reports.reviewId),
);

const ofAnyFile = {
  url: sql<string>`'/api/reports/' || ${reports.id} || '/file'`,
  createdBy: referenceTo(users, reports.createdById),
  superseded: sql<boolean>`exists (select from ${reports} later
    where later.assessment_id = ${reports.assessmentId} and later.variant = 'report' and later.status = 'done'
    and later.edition > ${reports.edition})`,
};

export const reportResource = defineResource(reportRecords, {
  scope: reportScope,
  bookkeeping: ['progress'],
  computed: () => ({ ...ofAnyFile, review }),
  viewFor: (actor) => (actor.accountType === 'staff' ? StaffReport : Report),
  can: ({ status, uploaded, kind }, actor) => [
    ...(status === 'failed' && actsAs(actor, ...RETRIERS) ? ['retry'] : []),
    ...(uploaded && kind === 'preview' && actsAs(actor, ...TEAM) ? ['delete'] : []),
  ],
});

/** What is made from an approved report. They are rows of the same table, listed apart so that "the PDF" stays the report. */
export const documentResource = defineResource(documentRecords, {
  scope: documentScope,
  keepsHistory: false,
  computed: () => ({ ...ofAnyFile, checkPath: sql<string | null>`'/attestation?token=' || ${reports.checkToken}` }),
  viewFor: () => FurtherDocument,
  can: ({ status, variant, revokedAt }, actor) => [
    ...(status === 'failed' ? ['retry'] : []),
    ...(variant === 'attestation' && !revokedAt && actsAs(actor, ...ATTESTERS) ? ['revoke'] : []),
  ],
});

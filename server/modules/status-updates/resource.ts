import { eq, sql, type SQL } from 'drizzle-orm';
import { statusUpdateLifecycle } from '@contract/lifecycles/status-updates';
import { statusUpdateRecords } from '@contract/records/status-updates';
import { EndedStatusUpdate, StaffStatusUpdate } from '@contract/schemas/status-updates';
import { statusUpdateScope } from '../../access/collaboration';
import { requireOwnImages } from '../../access/files';
import { jsonObject, referenceTo } from '../../platform/database/sql';
import { nextState } from '../../platform/moves';
import { defineResource } from '../../platform/resource/resource';
import { assessments } from '../../schema/assessments';
import { findingRevisions, findings } from '../../schema/findings';
import { statusUpdateFindings, statusUpdates } from '../../schema/status-updates';
import { users } from '../../schema/users';

/** Outside the firm, each finding is named as it is published. */
function carriedFindings(isStaff: boolean): SQL {
  const { statusUpdateId, findingId, details, sequence } = statusUpdateFindings;
  const { title, severity } = findingRevisions;
  const { id, reference, writing } = findings;
  const carried = jsonObject({ id, reference, title, severity, details, ...(isStaff && { writing }) });
  return sql`(select coalesce(jsonb_agg(${carried} order by ${sequence}), '[]') from ${statusUpdateFindings}
    join ${findings} on ${eq(id, findingId)}
    join ${findingRevisions} on ${eq(findingRevisions.id, isStaff ? findings.currentRevisionId : findings.publishedRevisionId)}
    where ${eq(statusUpdateId, statusUpdates.id)})`;
}

export const statusUpdateResource = defineResource(statusUpdateRecords, {
  scope: statusUpdateScope,
  computed: (actor) => ({
    assessment: referenceTo(assessments, statusUpdates.assessmentId),
    createdBy: referenceTo(users, statusUpdates.createdById),
    findings: carriedFindings(actor.accountType === 'staff'),
  }),
  viewFor: (actor) => (actor.accountType === 'staff' ? StaffStatusUpdate : EndedStatusUpdate),
  async beforeUpdate(work, update, changes) {
    nextState(statusUpdateLifecycle, 'edit', update.status, work.actor);
    await requireOwnImages(work, update.projectId, changes, ['summary']);
  },
  can: ({ status }, actor) => statusUpdateLifecycle.open(status, actor),
});

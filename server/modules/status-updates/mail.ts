import { eq } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { isNotDeleted } from '../../access/deletions';
import { clientsOf, mailUsers, wantsProjectMail } from '../../access/people';
import { allOf, among } from '../../platform/database/sql';
import type { Job } from '../../platform/jobs/job';
import { assessments } from '../../schema/assessments';
import { statusUpdates } from '../../schema/status-updates';

/** An update's title can name a weakness, so the mail leaves it out. */
export const mailStatusUpdate: Job = {
  name: 'mail-status-update',
  lane: 'mail',
  on: ['statusUpdate.ended'],
  async run(context, { id }) {
    const holdsIt = among(assessments.id, statusUpdates.assessmentId, eq(statusUpdates.id, id));
    const [assessment] = await context.db
      .select()
      .from(assessments)
      .where(allOf(holdsIt, isNotDeleted('customerId', assessments.customerId)));
    if (!assessment) return;
    await mailUsers(context, allOf(clientsOf(assessment), wantsProjectMail), () => ({
      subject: t('An update from your testers: {assessment}', { assessment: assessment.name }),
      paragraphs: [t('The testers have posted a status update on “{assessment}”.', { assessment: assessment.name })],
      link: { label: t('Read the update'), path: `/app/assessments/${assessment.id}?tab=updates` },
    }));
  },
};

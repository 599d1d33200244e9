import { eq, inArray, not } from 'drizzle-orm';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { isNotDeleted } from '../../access/deletions';
import { clientsOf, mailUsers, withRole } from '../../access/people';
import { ALL_ROWS, allOf, among } from '../../platform/database/sql';
import type { Job } from '../../platform/jobs/job';
import { assessments } from '../../schema/assessments';
import { projectAssets } from '../../schema/projects';
import { isAuthorized } from './coverage';

export const mailSignatureRequest: Job = {
  name: 'mail-signature-request',
  lane: 'mail',
  on: ['assessment.scheduled', 'project.scope-widened'],
  async run(context, { id, action }) {
    const unsigned = await context.db
      .select()
      .from(assessments)
      .where(
        allOf(
          eq(action === 'assessment.scheduled' ? assessments.id : assessments.projectId, id),
          inArray(assessments.stage, ['scheduled', 'testing']),
          // An empty scope cannot be signed. Its first target sends this mail.
          among(assessments.projectId, projectAssets.projectId, ALL_ROWS),
          not(isAuthorized),
          isNotDeleted('customerId', assessments.customerId),
        ),
      );
    for (const assessment of unsigned) {
      const { name, startsOn, endsOn } = assessment;
      if (!startsOn || !endsOn) continue;
      await mailUsers(context, allOf(clientsOf(assessment), withRole('customer-admin')), () => ({
        subject: t('Please authorize the test: {name}', { name }),
        paragraphs: [
          t(
            '“{name}” is planned for {startsOn} to {endsOn}. Its dates or targets are not yet covered by your signature.',
            { name, startsOn: formatDate(startsOn), endsOn: formatDate(endsOn) },
          ),
          t(
            'Please check them, name anything that must be left alone, and sign. Nothing is tested without your authorization.',
          ),
        ],
        link: { label: t('Review and sign'), path: `/app/assessments/${assessment.id}` },
      }));
    }
  },
};

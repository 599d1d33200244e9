import { eq, ne } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { valueWord } from '@contract/words/values';
import { assessmentScope, lockAssessmentFor } from '../../access/assessments';
import { engineersOf, mailUsers, teamOf, withRole } from '../../access/people';
import type { Work } from '../../platform/context';
import { allOf, anyOf, theRow } from '../../platform/database/sql';
import { conflict } from '../../platform/errors';
import type { Job } from '../../platform/jobs/job';
import type { AssessmentRow } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { users } from '../../schema/users';
import { assessmentResource } from './resource';

export const NOT_HELD = { heldAt: null, heldById: null, holdReason: '', heldByCustomer: false };

export function requireNotHeld({ heldAt, stage }: AssessmentRow, done: string): void {
  if (heldAt)
    throw conflict(
      t('This assessment is “{stage}” and on hold, so it cannot be {done}.', { stage: valueWord(stage), done }),
    );
}

/** A customer's hold takes the place of the firm's own, since the team must hear of it either way. */
export async function holdAssessment(work: Work, id: string, { reason }: { reason: string }): Promise<AssessmentRow> {
  const { assessment } = await lockAssessmentFor(work, id, 'hold');
  const heldByCustomer = work.actor.accountType === 'customer';
  if (!heldByCustomer || assessment.heldByCustomer) requireNotHeld(assessment, t('put on hold again::move'));
  const hold = { heldAt: work.now, heldById: work.actor.userId, holdReason: reason, heldByCustomer };
  return assessmentResource.save(work, assessment, hold, 'held');
}

export async function resumeAssessment(work: Work, id: string): Promise<AssessmentRow> {
  const { assessment } = await lockAssessmentFor(work, id, 'resume');
  if (!assessment.heldAt)
    throw conflict(
      t('This assessment is “{stage}” and not on hold, so it cannot be resumed.', {
        stage: valueWord(assessment.stage),
      }),
    );
  return assessmentResource.save(work, assessment, NOT_HELD, 'resumed');
}

export const mailHold: Job = {
  name: 'mail-hold',
  lane: 'mail',
  on: ['assessment.held', 'assessment.resumed'],
  async run(context, { id, action, actorId }) {
    const assessment = await assessmentScope.load(context, id);
    const { name, heldAt, heldByCustomer, holdReason, stage } = assessment;
    const isHold = action === 'assessment.held';
    // After a delay, the mail might say the opposite of what now holds.
    if (isHold !== Boolean(heldAt) || stage === 'cancelled') return;
    const customer = theRow(await context.db.select().from(customers).where(eq(customers.id, assessment.customerId)));
    const { today } = context.actor;
    const team = heldByCustomer
      ? teamOf(assessment, today)
      : anyOf(engineersOf(assessment, today), withRole('manager'));
    const holder = (): string => (heldByCustomer ? customer.name : t('A manager'));
    await mailUsers(context, allOf(team, actorId !== null && ne(users.id, actorId)), () => ({
      subject: `${isHold ? t('Stop testing now') : t('Testing may resume')}: ${customer.name}, ${name}`,
      paragraphs: isHold
        ? [
            t('{holder} has put “{name}” on hold. Stop all testing and scans until a manager resumes it.', {
              holder: holder(),
              name,
            }),
            t('The reason given: {holdReason}', { holdReason }),
          ]
        : [t('The hold on “{name}” has been lifted.', { name })],
      link: { label: t('Open the assessment'), path: `/app/assessments/${id}` },
    }));
  },
};

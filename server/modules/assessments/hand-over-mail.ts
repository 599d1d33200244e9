import { eq, inArray, ne, type SQL } from 'drizzle-orm';
import { localized, t } from '@contract/i18n';
import type { Stage } from '@contract/lifecycles/assessments';
import { isNotDeleted } from '../../access/deletions';
import {
  clientsOf,
  engineersOf,
  mailUsers,
  teamOf,
  wantsProjectMail,
  withAccessOn,
  withRole,
} from '../../access/people';
import type { Context } from '../../platform/context';
import { allOf, anyOf } from '../../platform/database/sql';
import type { Job } from '../../platform/jobs/job';
import { assessments, type AssessmentRow } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { users } from '../../schema/users';

/** A step after which someone else must act. Its mail names the work, and holds nothing of the report. */
interface HandOver {
  /** In any other stage the news is stale. */
  stages: Stage[];
  /** Also to someone who has switched project mail off. */
  isAlwaysSent?: boolean;
  subject: string;
  text: string;
  link(id: string): { label: string; path: string };
  to(assessment: AssessmentRow, context: Context): SQL | Promise<SQL>;
}

/** The report's own proofreader, or else every proofreader, or in a firm without one its managers. */
async function reviewersOf({ proofreaderId }: AssessmentRow, { db, actor }: Context): Promise<SQL> {
  const named = proofreaderId ? [allOf(eq(users.id, proofreaderId), withRole('proofreader', 'manager', 'admin'))] : [];
  for (const who of [...named, withRole('proofreader')])
    if (await db.$count(users, allOf(who, withAccessOn(actor.today)))) return who;
  return withRole('manager', 'admin');
}

function authorsOf(assessment: AssessmentRow, { actor: { today } }: Context): SQL {
  const { submittedById } = assessment;
  return anyOf(
    engineersOf(assessment, today),
    submittedById !== null && allOf(eq(users.id, submittedById), teamOf(assessment, today)),
  );
}

const onDesk: HandOver['link'] = (id) => ({ label: t('Open the report'), path: `/app/ai/editor/pentests/${id}` });

const HAND_OVERS: Record<string, HandOver> = localized(() => ({
  'assessment.authorized': {
    stages: ['scheduled', 'testing'],
    isAlwaysSent: true,
    subject: t('The test is authorized'),
    text: t('Read the signed targets, dates and exclusions before you test.'),
    link: (id) => ({ label: t('Read the authorization'), path: `/app/assessments/${id}?tab=scope` }),
    to: (assessment, { actor }) => engineersOf(assessment, actor.today),
  },
  'assessment.submitted': {
    stages: ['draft'],
    subject: t('A report is ready to proofread'),
    text: t('The customer gets it once it is approved.'),
    link: onDesk,
    to: reviewersOf,
  },
  'assessment.rejected': {
    stages: ['testing'],
    subject: t('A report was sent back'),
    text: t('The reason is at the top of the report. Correct it and submit it again.'),
    link: onDesk,
    to: authorsOf,
  },
  'assessment.approved': {
    stages: ['delivered', 'closed'],
    subject: t('The report is delivered'),
    text: t('Its findings and files are in the portal.'),
    link: (id) => ({ label: t('Get the report'), path: `/app/assessments/${id}?tab=report` }),
    to: (assessment, context) => anyOf(clientsOf(assessment), authorsOf(assessment, context)),
  },
}));

export const mailHandOver: Job = {
  name: 'mail-hand-over',
  lane: 'mail',
  on: Object.keys(HAND_OVERS),
  async run(context, { id, action, actorId }) {
    const step = (): HandOver => HAND_OVERS[action] as HandOver;
    const [found] = await context.db
      .select({ assessment: assessments, customer: customers.name })
      .from(assessments)
      .innerJoin(customers, eq(customers.id, assessments.customerId))
      .where(
        allOf(
          eq(assessments.id, id),
          inArray(assessments.stage, step().stages),
          isNotDeleted('customerId', assessments.customerId),
        ),
      );
    if (!found) return;
    const { assessment, customer } = found;
    await mailUsers(
      context,
      allOf(
        await step().to(assessment, context),
        !step().isAlwaysSent && wantsProjectMail,
        actorId !== null && ne(users.id, actorId),
      ),
      () => ({
        subject: `${step().subject}: ${customer}, ${assessment.name}`,
        paragraphs: [
          t('{subject}: “{assessment}” for {customer}.', {
            subject: step().subject,
            assessment: assessment.name,
            customer,
          }),
          step().text,
        ],
        link: step().link(id),
      }),
    );
  },
};

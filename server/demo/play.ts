import type { PaymentStep } from '@contract/schemas/orders';
import { eq } from 'drizzle-orm';
import { addWorkingDays, daysBetween } from '@contract/dates';
import { reviewAssessment, submitAssessment } from '../flows/delivery/submit-and-approve';
import { closeAssessment } from '../flows/scheduling/close-or-cancel';
import { schedule } from '../flows/scheduling/schedule-assessment';
import { widenTargets } from '../flows/scheduling/set-targets';
import { convertQuote } from '../flows/selling/convert-quote';
import { assessmentResource, authorizeAssessment, startAssessment } from '../modules/assessments';
import { projectResource } from '../modules/projects';
import { acceptQuote, createQuote, declineQuote, sendQuote } from '../modules/quotes';
import { theRow } from '../platform/database/sql';
import { updateRecord } from '../platform/resource/routes';
import { assessments, type AssessmentRow } from '../schema/assessments';
import { plans } from '../schema/catalog';
import { subscriptionLines } from '../schema/subscriptions';
import { adminKeyOf, CUSTOMERS } from './cast';
import { STEPS, type Engagement, type Round } from './engagements';
import { fixRound } from './remediation';
import { importSampleScans } from './scans';
import { lineFor } from './selling';
import { required, type World } from './world';
import { writeUp } from './write-up';

const HALF_AND_HALF: PaymentStep[] = [
  { due: 'signing', percent: 50 },
  { due: 'delivery', percent: 50 },
];
const SELLER_OF = { house: 'sales', northgate: 'vendor-admin', bluepine: 'other-vendor-admin' };

/** Takes the quote as far as it has come. Returns the project, if it was converted. */
async function sell(
  world: World,
  { key, customer, quoted, quote: status, ...offer }: Engagement,
): Promise<string | undefined> {
  const [seller, buyer] = [SELLER_OF[CUSTOMERS[customer].vendor], adminKeyOf(customer)];
  const { db } = world.asSystem(quoted);
  const plan = theRow(await db.select().from(plans).where(eq(plans.name, offer.plan)));
  const { id, number } = await createQuote(world.as(seller, quoted), world.id(customer), {
    planId: plan.id,
    lines: [await lineFor(world.asSystem(quoted), offer.service, offer.answers)],
    schedule: plan.assessmentsPerTerm > 1 ? [{ due: 'delivery', percent: 100 }] : HALF_AND_HALF,
  });
  world.ids.set(`${key}.quote`, id);
  if (status === 'draft') return undefined;
  await sendQuote(world.as(seller, quoted), id);
  if (status === 'declined')
    await declineQuote(world.as(buyer, quoted + 6), id, 'The redesign has slipped. Please ask again next quarter.');
  if (status === 'sent' || status === 'declined') return undefined;
  await acceptQuote(world.as(buyer, quoted + 3), id, { purchaseOrder: `PO-${number * 37}` });
  if (status === 'accepted') return undefined;
  const subscription = await convertQuote(world.as('sales', quoted + 4), id);
  world.ids.set(`${key}.subscription`, subscription.id);
  return (
    theRow(await db.select().from(subscriptionLines).where(eq(subscriptionLines.subscriptionId, subscription.id)))
      .projectId ?? undefined
  );
}

async function playRound(world: World, engagement: Engagement, assessment: AssessmentRow, round: Round): Promise<void> {
  const { id, projectId } = assessment;
  const { starts, engineer } = round;
  const reaches = (step: Round['reached']): boolean => STEPS.indexOf(round.reached) >= STEPS.indexOf(step);
  const [startsOn, planned] = [world.date(starts), Math.min(starts - 8, -2)];
  const endsOn = addWorkingDays(startsOn, 4);
  const ends = starts + daysBetween(startsOn, endsOn);

  const staffing = {
    engineerIds: [world.id(engineer)],
    proofreaderId: world.id('proofreader'),
    sourceAddresses: '192.0.2.200, 192.0.2.201',
  };
  await schedule(world.as('manager', planned), projectId, { assessmentId: id, startsOn, endsOn, ...staffing });
  if (!reaches('authorized')) return;
  const { contact } = CUSTOMERS[engagement.customer];
  const signature = {
    name: contact,
    exclusions: 'No denial-of-service testing.',
    emergencyContact: `${contact}, +1 202 555 0199`,
  };
  await authorizeAssessment(world.as(adminKeyOf(engagement.customer), planned + 1), id, signature);
  if (!reaches('testing')) return;
  await startAssessment(world.as(engineer, starts), id);
  await writeUp(world, assessment, round, reaches('draft'));
  if (!reaches('draft')) return importSampleScans(world.as(engineer, starts), projectId, engagement.key);
  await submitAssessment(world.as(engineer, ends + 1), id);
  if (reaches('delivered'))
    await reviewAssessment(world.as('proofreader', ends + 3), id, { approve: true, reason: '' });
  if (!reaches('closed')) return;
  await fixRound(world, engagement, id, round, ends + 3);
  await closeAssessment(world.as('manager', ends + 60), id);
}

export async function playEngagement(world: World, engagement: Engagement): Promise<void> {
  const { key, project, quoted } = engagement;
  const projectId = await sell(world, engagement);
  if (!projectId || !project) return;
  world.ids.set(`${key}.project`, projectId);

  const planning = world.as('manager', quoted + 5);
  await updateRecord(planning, projectResource, projectId, { name: project.name });
  if (project.scope.length > 0)
    world.ids.set(
      `${projectId}.asset`,
      required((await widenTargets(planning, projectId, project.scope.slice(0, 1)))[0], 'asset'),
    );
  if (project.scope.length > 1) await widenTargets(planning, projectId, project.scope.slice(1));
  const planned = await planning.db
    .select()
    .from(assessments)
    .where(eq(assessments.projectId, projectId))
    .orderBy(assessments.number);
  for (const [index, { id, number }] of planned.entries()) {
    const name = planned.length > 1 ? `${project.name}, round ${number}` : project.name;
    const assessment = await updateRecord(planning, assessmentResource, id, { name });
    world.ids.set(`${key}.round${number}`, id);
    const round = project.rounds[index];
    if (round) await playRound(world, engagement, assessment, round);
  }
}

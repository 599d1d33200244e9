import { eq, gte, inArray, isNull, lte, ne } from 'drizzle-orm';
import { PROOFREADING_WORKING_DAYS } from '@contract/constants';
import { addWorkingDays, formatDate, formatDateRange, instantIn } from '@contract/dates';
import { actsAs, holdsRole } from '@contract/roles';
import type { ScheduleInput } from '@contract/schemas/assessments';
import { hasAccess } from '../../access/actors';
import { assessmentScope, lockAssessmentFor } from '../../access/assessments';
import { loadFirm } from '../../access/firm';
import { userScope } from '../../access/users';
import type { Context, Work } from '../../platform/context';
import { allOf, among, anyOf } from '../../platform/database/sql';
import { invalid, notFound } from '../../platform/errors';
import { assessments, bookings, type AssessmentRow } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { subscriptionLines, subscriptions } from '../../schema/subscriptions';
import { users } from '../../schema/users';
import { assessmentResource } from './resource';

const END_OF_WORKING_DAY = 17;

async function requireStaff(context: Context, { engineerIds, proofreaderId, startsOn }: ScheduleInput): Promise<void> {
  for (const user of await userScope.loadAll(context, engineerIds)) {
    if (!holdsRole(user, 'engineer')) throw invalid({ engineerIds: `${user.name} is not an engineer.` });
    // Someone who is still to activate their account can be planned for.
    if (!hasAccess({ ...user, status: user.status === 'invited' ? 'active' : user.status }, startsOn)) {
      throw invalid({ engineerIds: `${user.name} has no access on ${formatDate(startsOn)}.` });
    }
  }
  const proofreader = proofreaderId ? await userScope.load(context, proofreaderId) : undefined;
  if (proofreader && !actsAs(proofreader, 'proofreader', 'manager'))
    throw invalid({ proofreaderId: `${proofreader.name} does not proofread.` });
}

async function clashes(
  { db }: Context,
  { assessmentId, engineerIds, startsOn, endsOn }: ScheduleInput,
): Promise<string[]> {
  const overlapping = await db
    .select({ engineer: users.name, customer: customers.name, from: bookings.startsOn, to: bookings.endsOn })
    .from(bookings)
    .innerJoin(users, eq(users.id, bookings.userId))
    .leftJoin(customers, eq(customers.id, bookings.customerId))
    .where(
      allOf(
        inArray(bookings.userId, engineerIds),
        anyOf(isNull(bookings.assessmentId), ne(bookings.assessmentId, assessmentId)),
        lte(bookings.startsOn, endsOn),
        gte(bookings.endsOn, startsOn),
      ),
    )
    .orderBy(users.name, bookings.startsOn);
  return overlapping.map(
    ({ engineer, customer, from, to }) =>
      `${engineer} is ${customer ? `booked for ${customer}` : 'on leave'}, ${formatDateRange(from, to)}.`,
  );
}

/** What a manager should know about these dates. None of it blocks the booking. */
export async function scheduleWarnings(context: Context, projectId: string, input: ScheduleInput): Promise<string[]> {
  const assessment = await assessmentScope.load(context, input.assessmentId);
  if (assessment.projectId !== projectId) throw notFound('assessment');
  const paysForIt = among(subscriptionLines.id, assessments.subscriptionLineId, eq(assessments.id, assessment.id));
  const [term] = await context.db
    .select()
    .from(subscriptions)
    .where(among(subscriptions.id, subscriptionLines.subscriptionId, paysForIt));
  const pastTerm =
    term && input.endsOn > term.endsOn
      ? [`The subscription ends on ${formatDate(term.endsOn)}, before this test does.`]
      : [];
  return [...(await clashes(context, input)), ...pastTerm];
}

export async function bookAssessment(work: Work, input: ScheduleInput): Promise<AssessmentRow> {
  const { assessmentId, startsOn, endsOn, proofreaderId, sourceAddresses } = input;
  const { assessment, stage } = await lockAssessmentFor(work, assessmentId, 'schedule');
  await requireStaff(work, input);
  await work.db.delete(bookings).where(allOf(eq(bookings.assessmentId, assessmentId), eq(bookings.kind, 'testing')));
  const booking = {
    kind: 'testing' as const,
    assessmentId,
    customerId: assessment.customerId,
    startsOn,
    endsOn,
    createdAt: work.now,
  };
  await work.db.insert(bookings).values([...new Set(input.engineerIds)].map((userId) => ({ ...booking, userId })));

  const { timeZone } = await loadFirm(work.db);
  const proofreadingDueAt = instantIn(timeZone, addWorkingDays(endsOn, PROOFREADING_WORKING_DAYS), END_OF_WORKING_DAY);
  // New dates or people do not undo a start.
  const changes = {
    stage: assessment.stage === 'testing' ? assessment.stage : stage,
    startsOn,
    endsOn,
    proofreadingDueAt,
    proofreaderId,
    sourceAddresses,
  };
  return assessmentResource.save(work, assessment, changes, 'scheduled');
}

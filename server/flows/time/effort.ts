import { eq, inArray } from 'drizzle-orm';
import { timeCalls } from '@contract/calls/time';
import { t } from '@contract/i18n';
import { sumOf } from '@contract/money';
import { TEAM } from '@contract/roles';
import type { Effort } from '@contract/schemas/time';
import { assessmentScope, loadAssessmentAsInsider } from '../../access/assessments';
import { mailUsers, wantsProjectMail } from '../../access/people';
import { customerToMail, staffFor } from '../../access/sales-contacts';
import { loadRoster, shareOf } from '../../modules/bookings';
import { itemsOfRounds } from '../../modules/orders';
import { confirmations } from '../../modules/time';
import type { Context } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { read } from '../../platform/http/route';
import type { Job } from '../../platform/jobs/job';
import type { Module } from '../../platform/module';
import { assessments, bookings } from '../../schema/assessments';
import { timeEntries, type TimeEntryRow } from '../../schema/time';
import { users } from '../../schema/users';

/** A smaller overrun comes from how hours are rounded, and is not worth a warning. */
const LEAST_OVERRUN_DAYS = 0.25;

const rounded = (days: number): number => Math.round(days * 1000) / 1000;
const inDays = (days: number): string =>
  t('{count, plural, one {# day} other {# days}}', { count: Number(days.toFixed(2)) });

/** Each booked working day, and whether its hours have been entered or its week confirmed. */
async function bookedDays(
  context: Context,
  id: string,
  worked: TimeEntryRow[],
): Promise<{ share: number; isAccountedFor: boolean }[]> {
  const booked = await context.db.select().from(bookings).where(eq(bookings.assessmentId, id));
  const dates = booked.flatMap(({ startsOn, endsOn }) => [startsOn, endsOn]).toSorted();
  const [first, last, userIds] = [dates[0], dates.at(-1), booked.map(({ userId }) => userId)];
  if (!first || !last) return [];
  const confirmedThrough = await confirmations(context, userIds, first, last);
  const entered = new Set(worked.map(({ userId, on }) => `${userId} ${on}`));
  return (await loadRoster(context, first, last, inArray(users.id, userIds))).flatMap(({ id: userId, days }) =>
    days.map((day) => ({
      share: Math.min(
        day.available,
        sumOf(day.bookings.map((each) => (each.assessmentId === id ? shareOf(day, each) : 0))),
      ),
      isAccountedFor: entered.has(`${userId} ${day.on}`) || day.on <= (confirmedThrough(userId, day.on) ?? ''),
    })),
  );
}

export async function effortOf(context: Context, id: string): Promise<Effort> {
  const worked = await context.db.select().from(timeEntries).where(eq(timeEntries.assessmentId, id));
  const booked = await bookedDays(context, id, worked);
  const soldDays = sumOf((await itemsOfRounds(context, [id])).map(({ days }) => days));
  const workedDays = rounded(sumOf(worked.map(({ hours, hoursPerDay }) => hours / hoursPerDay)));
  const forecastDays = rounded(
    workedDays + sumOf(booked.map(({ share, isAccountedFor }) => (isAccountedFor ? 0 : share))),
  );
  const isOver = (days: number): boolean => days >= soldDays + LEAST_OVERRUN_DAYS;
  const outlook = isOver(workedDays)
    ? t('has taken {workedDays}', { workedDays: inDays(workedDays) })
    : t('will take {forecastDays} as it is booked', { forecastDays: inDays(forecastDays) });
  const warning =
    soldDays > 0 && isOver(forecastDays) ? t('This {outlook}, against {soldDays} sold.', { outlook, soldDays }) : null;
  return { soldDays, bookedDays: sumOf(booked.map(({ share }) => share)), workedDays, forecastDays, warning };
}

const mailOverrun: Job = {
  name: 'mail-overrun',
  lane: 'mail',
  on: ['assessment.overrunning'],
  async run(context, { id }) {
    const [assessment] = await context.db.select().from(assessments).where(eq(assessments.id, id));
    const customer = assessment && (await customerToMail(context, assessment.customerId));
    const { warning } = await effortOf(context, id);
    if (!customer || !warning) return;
    await mailUsers(context, allOf(staffFor('manager'), wantsProjectMail), async () => ({
      subject: t('Over the days sold: {customer}, {assessment}', {
        customer: customer.name,
        assessment: assessment.name,
      }),
      paragraphs: [(await effortOf(context, id)).warning ?? warning],
      link: { label: t('Open the assessment'), path: `/app/assessments/${id}` },
    }));
  },
};

export const effortFlow: Module = {
  routes: [
    read(
      timeCalls['GET /assessments/:id/effort'],
      { roles: TEAM, subject: assessmentScope },
      async ({ context, params }) => ({
        effort: await effortOf(context, (await loadAssessmentAsInsider(context, params.id)).id),
      }),
    ),
  ],
  jobs: [mailOverrun],
};

import { isDeepStrictEqual } from 'node:util';
import { eq, gte } from 'drizzle-orm';
import { formatDateRange } from '@contract/dates';
import { t } from '@contract/i18n';
import { BOOKING_KINDS } from '@contract/schemas/assessments';
import { valueLabel } from '@contract/words/values';
import { isNotDeleted } from '../../access/deletions';
import { mailUsers } from '../../access/people';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import type { Job } from '../../platform/jobs/job';
import { assessments, bookingNotices, bookings, type BookingRow } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { users } from '../../schema/users';
import { joined } from './replan';

type Holder = Pick<BookingRow, 'userId' | 'assessmentId' | 'customerId'>;

async function daysOf({ db }: Context, userId: string, assessmentId: string): Promise<string[]> {
  const own = await db
    .select()
    .from(bookings)
    .where(allOf(eq(bookings.userId, userId), eq(bookings.assessmentId, assessmentId)));
  // Not in words, or a change of language would read as a change of days.
  return BOOKING_KINDS.flatMap((kind) =>
    joined(own.filter((booking) => booking.kind === kind)).map(({ startsOn, endsOn, isHalfDay }) =>
      [kind, startsOn, endsOn, isHalfDay ? 'half' : 'whole'].join(' '),
    ),
  );
}

function inWords(stretch: string): string {
  const [kind = '', startsOn = '', endsOn = '', share] = stretch.split(' ');
  return `${valueLabel(kind)}: ${formatDateRange(startsOn, endsOn)}${share === 'half' ? `, ${t('half days')}` : ''}`;
}

/** Comes before each write to someone's bookings, so that one mail can say how all of them together changed their days. */
export async function oweNotice(work: Work, { userId, assessmentId, customerId }: Holder): Promise<void> {
  if (assessmentId && customerId) {
    const days = await daysOf(work, userId, assessmentId);
    await work.db.insert(bookingNotices).values({ userId, assessmentId, customerId, days }).onConflictDoNothing();
  }
  // A booking that leaves a person leaves their scope, so their open calendar hears of it through this too.
  await work.record('user.bookings-changed', { id: userId });
}

export const mailBookings: Job = {
  name: 'mail-bookings',
  lane: 'mail',
  on: ['user.bookings-changed'],
  async run(context, { id: userId, actorId }) {
    const { db, actor } = context;
    const isOwn = eq(bookingNotices.userId, userId);
    const notices = await db
      .select({
        id: assessments.id,
        name: assessments.name,
        stage: assessments.stage,
        customer: customers.name,
        told: bookingNotices.days,
      })
      .from(bookingNotices)
      .innerJoin(assessments, eq(assessments.id, bookingNotices.assessmentId))
      .innerJoin(customers, eq(customers.id, assessments.customerId))
      .where(allOf(isOwn, isNotDeleted('customerId', assessments.customerId)));
    for (const { id, name, stage, customer, told } of notices) {
      const days = await daysOf(context, userId, id);
      if (isDeepStrictEqual(days, told)) continue;
      const coming = allOf(
        eq(bookings.userId, userId),
        eq(bookings.assessmentId, id),
        gte(bookings.endsOn, actor.today),
      );
      const isReleased = told.length > 0 && !(await db.$count(bookings, coming));
      const news = (): string =>
        isReleased
          ? t('You are no longer booked')
          : told.length > 0
            ? t('Your booking has changed')
            : t('You are booked');
      if (actorId !== userId)
        await mailUsers(context, eq(users.id, userId), () => ({
          subject: `${news()}: ${customer}, ${name}`,
          paragraphs: [
            stage === 'cancelled'
              ? t('{news}: “{name}” for {customer}. It was cancelled.', { news: news(), name, customer })
              : t('{news}: “{name}” for {customer}.', { news: news(), name, customer }),
            ...(isReleased ? [] : days.map(inWords)),
            ...(told.length > 0 ? [t('Until now it was: {told}', { told: told.map(inWords).join('; ') })] : []),
          ],
          link: { label: t('Open your calendar'), path: '/app/workflows/calendar' },
        }));
      await db
        .update(bookingNotices)
        .set({ days })
        .where(allOf(isOwn, eq(bookingNotices.assessmentId, id)));
    }
  },
};

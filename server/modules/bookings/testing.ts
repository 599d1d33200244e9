import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { userScope } from '../../access/users';
import type { Context, Work } from '../../platform/context';
import { invalid } from '../../platform/errors';
import { changedFields } from '../../platform/resource/writer';
import { bookings, type AssessmentRow, type BookingRow } from '../../schema/assessments';
import { deleteBooking, insertBooking, requireEngineers, saveBooking, testingOf } from './commands';
import { joined, replan, spanOf, type Stint, type Wish } from './replan';

export interface TestingPlan {
  booked: BookingRow[];
  worked: Stint[];
  coming: Stint[];
}

export async function planTesting(
  { db, actor }: Context,
  { id, stage }: AssessmentRow,
  wish: Wish,
): Promise<TestingPlan> {
  const booked = await db.select().from(bookings).where(testingOf(id)).orderBy(bookings.startsOn, bookings.id);
  const stints = booked.map(({ id, userId, startsOn, endsOn, isHalfDay }) => ({
    id,
    userId,
    startsOn,
    endsOn,
    isHalfDay,
  }));
  return { booked, ...replan(stints, wish, stage === 'testing' ? actor.today : undefined) };
}

async function requireWorkable(work: Work, { worked, coming }: TestingPlan, wish: Wish): Promise<void> {
  if (worked.length > 0) {
    const { startsOn, endsOn } = spanOf(worked);
    const advice = t('To correct days that were worked, change their booking in the calendar.');
    if (wish.endsOn < endsOn)
      throw invalid({ endsOn: t('Testing went on until {endsOn}. {advice}', { endsOn: formatDate(endsOn), advice }) });
    if (wish.startsOn !== startsOn && wish.startsOn < work.actor.today)
      throw invalid({
        startsOn: t('Testing began on {startsOn}. {advice}', { startsOn: formatDate(startsOn), advice }),
      });
  }
  const idle = wish.engineerIds.filter((id) => ![...worked, ...coming].some(({ userId }) => userId === id));
  await requireEngineers(work, 'engineerIds', idle, wish.startsOn);
  for (const { name } of await userScope.loadAll(work, idle))
    throw invalid({
      engineerIds: t('{name} would have no day of this test. Choose a later last day, or leave them out.', { name }),
    });
  for (const { userId, startsOn } of coming) await requireEngineers(work, 'engineerIds', [userId], startsOn);
}

/** Makes a test's bookings those of the plan. Returns the days that they span. */
export async function bookTesting(
  work: Work,
  { id: assessmentId, customerId }: AssessmentRow,
  wish: Wish,
  plan: TestingPlan,
): Promise<Omit<Wish, 'engineerIds'>> {
  await requireWorkable(work, plan, wish);
  const stints = joined([...plan.worked, ...plan.coming]);
  const unused = new Map(plan.booked.map((booking) => [booking.id, booking]));
  for (const { id = '', ...place } of stints) {
    const booking = unused.get(id);
    unused.delete(id);
    if (!booking) await insertBooking(work, { kind: 'testing', assessmentId, customerId, ...place });
    else if (changedFields(booking, place).length > 0) await saveBooking(work, booking, place, 'moved');
  }
  for (const booking of unused.values()) await deleteBooking(work, booking);
  return spanOf(stints);
}

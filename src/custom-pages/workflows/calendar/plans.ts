import type { ReplyOf } from '@contract/api';
import { addDays, daysBetween, type CalendarDate } from '@contract/dates';
import { BOOKING_KINDS } from '@contract/schemas/assessments';
import type { Booking } from '@contract/schemas/bookings';
import { labelsOf } from '@contract/words/values';
import { dataProvider } from '../../../dataProvider';

export const KIND_LABELS = labelsOf(BOOKING_KINDS);

export type Place = Pick<Booking, 'userId' | 'startsOn' | 'endsOn' | 'isHalfDay'>;

/** Where a booking is to go. With `on`, only its days from then on go there. */
export interface Plan extends Place {
  booking: Booking;
  on?: CalendarDate;
}

export const planOf = (booking: Booking): Plan => ({
  booking,
  userId: booking.userId,
  startsOn: booking.startsOn,
  endsOn: booking.endsOn,
  isHalfDay: booking.isHalfDay,
});

/** The plan that dropping a booking makes, when it was picked up by the day `from`. */
export function planOfDrop(
  booking: Booking,
  from: CalendarDate,
  to: CalendarDate,
  userId: string,
  splits: boolean,
): Plan {
  const on = splits && from > booking.startsOn ? from : undefined;
  const shift = daysBetween(from, to);
  return {
    booking,
    on,
    userId,
    isHalfDay: booking.isHalfDay,
    startsOn: addDays(on ?? booking.startsOn, shift),
    endsOn: addDays(booking.endsOn, shift),
  };
}

export function carryOut({ booking: { id, version }, on, ...place }: Plan): Promise<{ warnings: string[] }> {
  return on
    ? dataProvider.call('POST /bookings/:id/split', { id, body: { ...place, on, version } })
    : dataProvider.call('POST /bookings/:id', { id, body: { ...place, version } });
}

export const warningsFor = (userId: string | undefined, found?: ReplyOf<'GET /availability'>): string[] =>
  found?.engineers.find(({ id }) => id === userId)?.warnings ?? [];

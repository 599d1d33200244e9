import { addDays, daysBetween, type CalendarDate } from '@contract/dates';
import type { Availability, Booking } from '@contract/schemas/bookings';
import { labelsOf } from '@contract/text';
import { api } from '../../../dataProvider/http';

export const KIND_LABELS = labelsOf<Booking['kind']>(['testing', 'reporting', 'retest', 'leave']);

export type Place = Pick<Booking, 'userId' | 'startsOn' | 'endsOn'>;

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
    startsOn: addDays(on ?? booking.startsOn, shift),
    endsOn: addDays(booking.endsOn, shift),
  };
}

export function carryOut({ booking: { id, version }, on, ...place }: Plan): Promise<{ warnings: string[] }> {
  return api.post(on ? `bookings/${id}/split` : `bookings/${id}`, { ...place, on, version });
}

export function availabilityPath({ startsOn, endsOn }: Omit<Place, 'userId'>, bookingId?: string): string {
  return `availability?${new URLSearchParams({ startsOn, endsOn, ...(bookingId && { bookingId }) })}`;
}

export interface Availabilities {
  engineers: Availability[];
}

export const warningsFor = (userId: string | undefined, found?: Availabilities): string[] =>
  found?.engineers.find(({ id }) => id === userId)?.warnings ?? [];

import { defineRecords } from '../resource/records';
import { TEAM } from '../roles';
import { Booking } from '../schemas/bookings';
import { CalendarDate } from '../schemas/common';

export const bookingRecords = defineRecords('bookings', {
  readers: TEAM,
  views: [Booking],
  filters: ['userId', 'assessmentId', 'kind', 'clashes'],
  namedFilters: { from: CalendarDate, to: CalendarDate },
  sort: ['startsOn', 'user'],
});

declare module '../api' {
  interface Declared {
    bookingRecords: typeof bookingRecords.calls;
  }
}

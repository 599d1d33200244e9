import { z } from 'zod';
import { defineCalls } from '../call';
import { bookingRecords } from '../records/bookings';
import {
  Availability,
  BookingMove,
  BookingSplit,
  CalendarFeed,
  FeedSettings,
  NewBooking,
  Period,
} from '../schemas/bookings';
import { Warnings } from '../schemas/common';

export const bookingCalls = defineCalls({
  'POST /bookings': {
    summary: 'Book an engineer for work or leave',
    body: NewBooking,
    reply: { booking: bookingRecords.schema, warnings: Warnings },
  },
  'POST /bookings/:id': {
    summary: 'Move a booking to other days or another engineer',
    body: BookingMove,
    reply: { booking: bookingRecords.schema, warnings: Warnings },
  },
  'POST /bookings/:id/split': {
    summary: 'Split a booking in two. Replies with the second part',
    body: BookingSplit,
    reply: { booking: bookingRecords.schema, warnings: Warnings },
  },
  'DELETE /bookings/:id': { summary: 'Delete a booking', reply: {} },
  'GET /calendarfeed': {
    summary: "The caller's calendar feed, if they have one",
    reply: { feed: CalendarFeed.nullable() },
  },
  'POST /calendarfeed': {
    summary: "Make or change the caller's calendar feed. `renew` replaces its link",
    body: FeedSettings,
    reply: { feed: CalendarFeed },
  },
  'DELETE /calendarfeed': { summary: "End the caller's calendar feed", reply: {} },
  'GET /calendar.ics': {
    summary: "One person's bookings as iCalendar, for whoever holds the link",
    query: z.object({ token: z.string() }),
    reply: 'raw',
  },
  'GET /availability': {
    summary: 'The engineers, each with what would clash with booking them for a period',
    query: Period,
    reply: { engineers: z.array(Availability) },
  },
});

declare module '../api' {
  interface Declared {
    bookingCalls: typeof bookingCalls;
  }
}

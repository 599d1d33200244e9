import { z } from 'zod';
import { BOOKING_KINDS } from './assessments';
import { CalendarDate, endsAfterStart, Id, Reference, Version, VersionedRecord } from './common';

export const Booking = VersionedRecord.extend({
  userId: Id,
  user: Reference,
  kind: z.enum(BOOKING_KINDS),
  startsOn: CalendarDate,
  endsOn: CalendarDate,
  assessmentId: Id.nullable(),
  assessment: Reference.nullable(),
  customer: Reference.nullable(),
  isHalfDay: z.boolean(),
  /** What a tentative booking holds days for. Null but for managers. */
  heldFor: z.object({ name: z.string(), resource: z.enum(['quotes', 'assessments']), id: Id }).nullable(),
  /** Whether the same person has another booking on one of these days. */
  clashes: z.boolean(),
});
export type Booking = z.infer<typeof Booking>;

const Place = z.object({ userId: Id, startsOn: CalendarDate, endsOn: CalendarDate, isHalfDay: z.boolean().optional() });

/** A tentative one names an unscheduled assessment, or an open quote. */
export const NewBooking = Place.extend({
  kind: z.enum(BOOKING_KINDS),
  assessmentId: Id.nullish(),
  quoteId: Id.nullish(),
}).refine(...endsAfterStart);
export type NewBooking = z.infer<typeof NewBooking>;

export const BookingMove = z.strictObject({ ...Place.partial().shape, version: Version });
export type BookingMove = z.infer<typeof BookingMove>;

/** `on` is the first day of the second part. The other fields move that part. */
export const BookingSplit = BookingMove.extend({ on: CalendarDate });
export type BookingSplit = z.infer<typeof BookingSplit>;

export const Period = z
  .object({
    startsOn: CalendarDate,
    endsOn: CalendarDate,
    /** Leaves out the booking that is being moved. */
    bookingId: Id.optional(),
    /** Other half days do not clash with a half day. */
    isHalfDay: z.stringbool().optional(),
    /** Leaves out the testing of the assessment that is being rescheduled. */
    assessmentId: Id.optional(),
  })
  .refine(...endsAfterStart);
export type Period = z.infer<typeof Period>;

/** An engineer during a period. They are free if there are no warnings. */
export const Availability = Reference.extend({ warnings: z.array(z.string()) });
export type Availability = z.infer<typeof Availability>;

export const CalendarFeed = z.object({
  showCustomers: z.boolean(),
  /** Given only when the link is made, since it is stored hashed. */
  url: z.string().optional(),
});
export type CalendarFeed = z.infer<typeof CalendarFeed>;
export const FeedSettings = z.object({ showCustomers: z.boolean().optional(), renew: z.boolean().default(false) });
export type FeedSettings = z.infer<typeof FeedSettings>;

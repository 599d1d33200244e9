import { z } from 'zod';
import { t } from '../i18n';
import { Amount, CalendarDate, Currency, Id, Money, Reference, VersionedRecord } from './common';

const Hours = z.number().min(0).max(24).multipleOf(0.01);

export const TimeEntry = VersionedRecord.extend({
  on: CalendarDate,
  hours: z.number(),
  userId: Id,
  user: Reference,
  /** Null once its customer is erased. */
  assessmentId: Id.nullable(),
  assessment: Reference.nullable(),
  customer: Reference.nullable(),
});
export type TimeEntry = z.infer<typeof TimeEntry>;

export const NewTimeEntry = z.object({
  on: CalendarDate,
  hours: Hours.min(0.01, { error: () => t('Enter the hours worked.') }),
  userId: Id.optional().describe('For a manager who enters someone else’s time'),
});
export type NewTimeEntry = z.infer<typeof NewTimeEntry>;

export const Effort = z.object({
  /** Zero if it is unbilled. */
  soldDays: z.number(),
  bookedDays: z.number(),
  workedDays: z.number(),
  /** What was worked, and what is booked and not accounted for yet. */
  forecastDays: z.number(),
  warning: z.string().nullable(),
});
export type Effort = z.infer<typeof Effort>;

const SheetRow = z.object({ assessmentId: Id, hours: z.array(Hours).length(7) });

export const Timesheet = z.object({
  weekOf: CalendarDate,
  user: Reference,
  /** Changes with any of its entries. */
  stamp: z.string(),
  confirmedThrough: CalendarDate.nullable(),
  /** A reason for each day that is not an ordinary working day, from Monday on. */
  daysOff: z.array(z.string()),
  rows: z.array(SheetRow.extend({ name: z.string(), hours: z.array(z.number()), isLocked: z.boolean() })),
  /** Earlier weeks with booked days that are not confirmed. */
  openWeeks: z.array(CalendarDate),
});
export type Timesheet = z.infer<typeof Timesheet>;

export const TimesheetInput = z.object({
  weekOf: CalendarDate,
  userId: Id.optional(),
  stamp: z.string().optional(),
  /** An assessment that is left out keeps its hours. */
  rows: z.array(SheetRow).max(50),
});
export type TimesheetInput = z.infer<typeof TimesheetInput>;

export const CostRateChanges = z.object({
  /** Null is for everyone without a rate of their own. */
  userId: Id.nullable(),
  startsOn: CalendarDate,
  currency: Currency,
  dayCost: Amount,
});
export const CostRate = VersionedRecord.extend({
  ...CostRateChanges.shape,
  user: Reference.nullable(),
  dayCost: Money,
});
export type CostRate = z.infer<typeof CostRate>;

import { z } from 'zod';
import { CRITICALITIES } from './assets';
import { CalendarDate, Id, Instant, Reference } from './common';

const Days = z.int().min(1).max(3650);
const BySeverity = z.object({ critical: Days, high: Days, medium: Days, low: Days });
const Exceptions = z.object({
  critical: Days.nullish(),
  high: Days.nullish(),
  medium: Days.nullish(),
  low: Days.nullish(),
});

/** The days to fix a finding. `byCriticality` overrules them on assets of one criticality. */
export const Deadlines = BySeverity.extend({
  byCriticality: z.partialRecord(z.enum(CRITICALITIES), Exceptions).default({}),
});
export type Deadlines = z.infer<typeof Deadlines>;

export const EXTENSION_STATUSES = ['waiting', 'approved', 'declined'] as const;

export const Extension = z.object({
  id: Id,
  createdAt: Instant,
  status: z.enum(EXTENSION_STATUSES),
  formerDueOn: CalendarDate,
  dueOn: CalendarDate,
  reason: z.string(),
  answer: z.string(),
  requestedBy: Reference.nullable(),
  decidedBy: Reference.nullable(),
});
export type Extension = z.infer<typeof Extension>;

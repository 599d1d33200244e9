import { z } from 'zod';
import { t } from '../i18n';
import { CalendarDate, Id, Reference, Version } from './common';

export const CAPACITY_WEEKS = 13;

/** A country, or a part of one, as in `US` or `GB-SCT`. */
export const HolidayRegion = z
  .string()
  .regex(/^([A-Z]{2}(-\w{1,5})?)?$/, { error: () => t('Choose a country or region from the list.') });

export const WorkPattern = z.object({
  /** Empty follows the firm. */
  region: HolidayRegion,
  /** The part of each day that they work, from Monday on. */
  week: z.array(z.literal([0, 0.5, 1])).length(7),
  /** The services that they test. With none, all. */
  skills: z.array(Id).max(200),
});
export type WorkPattern = z.infer<typeof WorkPattern>;
export const WorkPatternChanges = WorkPattern.partial().extend({ version: Version });
export type WorkPatternChanges = z.infer<typeof WorkPatternChanges>;
export const VersionedPattern = WorkPattern.extend({ version: z.int() });

/** In days. `available` is after holidays, leave and training. Tentative days are still free. */
const Supply = z.object({ available: z.number(), booked: z.number(), tentative: z.number(), free: z.number() });
export type Supply = z.infer<typeof Supply>;

const Waiting = z.object({
  resource: z.enum(['assessments', 'quotes']),
  id: Id,
  name: z.string(),
  customerName: z.string(),
  /** The part of it that is expected within these weeks. */
  days: z.number(),
  expectedOn: CalendarDate,
});

export const Capacity = z.object({
  weeks: z.array(Supply.extend({ startsOn: CalendarDate, sold: z.number(), quoted: z.number() })),
  /** Empty for sales. */
  people: z.array(Reference.extend({ weeks: z.array(Supply), pattern: VersionedPattern })),
  waiting: z.array(Waiting),
});
export type Capacity = z.infer<typeof Capacity>;

export const Suggestion = z.object({
  engineers: z.array(Reference),
  startsOn: CalendarDate,
  endsOn: CalendarDate,
  endsAtNoon: z.boolean(),
  days: z.number(),
  /** The public holidays that it spans. */
  holidays: z.array(z.string()),
  /** These days were booked tentatively for it. */
  isHeld: z.boolean(),
});
export type Suggestion = z.infer<typeof Suggestion>;

export const Workdays = z.object({
  id: Id,
  /** From today on. */
  freeDays: z.number(),
  daysOff: z.array(z.object({ on: CalendarDate, holiday: z.string() })),
});
export type Workdays = z.infer<typeof Workdays>;

import { z } from 'zod';
import { t } from '../i18n';
import { CalendarDate, Id, Severity, SeverityCounts } from './common';

/** Seconds since the epoch, up to the year 2199. */
export const Timestamp = z.coerce
  .number({ error: () => t('Give seconds since 1970.') })
  .min(0)
  .max(7_258_118_399, { error: () => t('Give seconds since 1970.') });

/** One figure of the insights, as a filter on findings. `from` and `until` bound the publication or the fix. */
export const Figure = z.strictObject({
  ts: Timestamp,
  state: z.enum(['open', 'overdue', 'accepted', 'published', 'fixed', 'fixed-in-time', 'fixed-late', 'extended']),
  severity: Severity.optional(),
  category: z.string().max(500).optional(),
  from: Timestamp.optional(),
  until: Timestamp.optional(),
});
export type Figure = z.infer<typeof Figure>;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** A figure as it stands in a list's address. */
export const FigureFilter = z.string().transform(parseJson).pipe(Figure);

export const Insights = z.object({
  ts: z.number(),
  published: z.int(),
  open: z.object({
    total: z.int(),
    bySeverity: SeverityCounts,
    byCategory: z.array(z.object({ category: z.string(), count: z.int() })),
  }),
  accepted: z.int(),
  fixed: z.int(),
  /** Those whose deadline was extended at least once. */
  extended: z.int(),
  /** The twelve months up to `ts`. `open` is as of the month's last moment. */
  months: z.array(
    z.object({
      month: CalendarDate,
      from: z.number(),
      until: z.number(),
      opened: z.int(),
      fixed: z.int(),
      open: z.int(),
    }),
  ),
  timeToFix: z.array(z.object({ severity: Severity, fixed: z.int(), medianDays: z.number() })),
  deadlines: z.object({ met: z.int(), missed: z.int(), overdue: z.int() }),
});
export type Insights = z.infer<typeof Insights>;

/** A count, and the list that it is the length of. */
const Tile = z.object({
  label: z.string(),
  count: z.int(),
  resource: z.string(),
  filter: z.record(z.string(), z.union([z.string(), z.array(z.string())])),
  /** Anything above zero is a problem. */
  isWarning: z.boolean(),
  /** What the caller should do about these records. Null for a figure that only informs. */
  task: z.string().nullable(),
});

export const Dashboard = z.object({
  figures: z.array(Tile),
  /** For the admin of a new firm, until its first report is delivered. */
  firstRun: z
    .array(z.object({ label: z.string(), hint: z.string(), action: z.string(), path: z.string(), done: z.boolean() }))
    .nullable(),
  /** For managers: each engineer's working days in the next four weeks. */
  load: z.array(z.object({ id: Id, name: z.string(), booked: z.number(), available: z.number() })).nullable(),
  /** For sellers: quotes by the month in which they were sent. */
  sales: z.array(z.object({ month: CalendarDate, sent: z.int(), won: z.int() })).nullable(),
});
export type Dashboard = z.infer<typeof Dashboard>;

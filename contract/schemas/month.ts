import { z } from 'zod';
import { t } from '../i18n';
import { CalendarDate, Id, SignedMoney } from './common';

export const DIMENSIONS = ['month', 'service', 'partner', 'customer'] as const;
export type Dimension = (typeof DIMENSIONS)[number];

export const MonthQuery = z.object({
  month: z
    .string()
    .regex(/^(19[7-9]|2[01]\d)\d-(0[1-9]|1[0-2])$/, { error: () => t('Enter a month, such as 2026-03.') })
    .optional(),
  span: z.enum(['month', 'year']).default('month').describe('The month alone, or the twelve that end with it'),
});
export type MonthQuery = z.infer<typeof MonthQuery>;

/** In one currency, before tax. While any of its days has no hours entered or no cost rate, the margin is null. */
export const Earnings = z.object({
  key: z.string(),
  name: z.string(),
  currency: z.string(),
  revenue: SignedMoney,
  cost: SignedMoney,
  margin: SignedMoney.nullable(),
  uncostedDays: z.number(),
});
export type Earnings = z.infer<typeof Earnings>;

const Amounts = z.array(z.object({ currency: z.string(), amount: SignedMoney }));

export const Month = z.object({
  month: z.string(),
  totals: z.array(Earnings),
  /** `month` always has twelve months. */
  by: z.record(z.enum(DIMENSIONS), z.array(Earnings)),
  /** Days worked on rounds that are not delivered yet, whose cost waits for their revenue. */
  daysInProgress: z.number(),
  utilization: z.array(z.object({ id: Id, name: z.string(), workedDays: z.number(), availableDays: z.number() })),
  quotes: z.object({ won: z.int(), lost: z.int() }),
  renewals: z.object({ count: z.int(), amounts: Amounts }),
});
export type Month = z.infer<typeof Month>;

export const RowsQuery = MonthQuery.extend({
  figure: z.enum(['revenue', 'cost', 'margin', 'progress', 'time', 'quotes', 'renewals']),
  by: z.enum([...DIMENSIONS, 'person']).optional(),
  key: z.string().max(500).optional(),
  currency: z.string().max(3).optional(),
  export: z.enum(['csv', 'xlsx']).optional(),
});
export type RowsQuery = z.infer<typeof RowsQuery>;

/** One of the rows behind a figure. In a margin, costs are negative. */
export const FigureRow = z.object({
  on: CalendarDate,
  customerName: z.string(),
  what: z.string(),
  days: z.number().nullable(),
  currency: z.string().nullable(),
  amount: SignedMoney.nullable(),
  resource: z.enum(['assessments', 'orders', 'quotes', 'subscriptions']),
  recordId: Id.nullable(),
});
export type FigureRow = z.infer<typeof FigureRow>;

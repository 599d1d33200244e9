import { z } from 'zod';
import { defineCalls } from '../call';
import { FigureRow, Month, MonthQuery, RowsQuery } from '../schemas/month';

export const monthCalls = defineCalls({
  'GET /month': {
    summary: 'Revenue, margin, utilization, win rate and renewals, for admins and those whom they name',
    query: MonthQuery,
    reply: { figures: Month },
  },
  'GET /month/rows': {
    summary: 'The rows behind one of the month’s figures: the first 1,000, or all as a file',
    query: RowsQuery,
    reply: { count: z.int(), rows: z.array(FigureRow) },
  },
});

declare module '../api' {
  interface Declared {
    monthCalls: typeof monthCalls;
  }
}

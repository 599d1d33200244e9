import { z } from 'zod';
import { defineCalls } from '../call';
import { orderRecords } from '../records/orders';
import { CalendarDate, Version } from '../schemas/common';
import { Credit, StatementMonth } from '../schemas/orders';

export const orderCalls = defineCalls({
  'POST /orders/:id': {
    summary: 'Mark all that is left of an order as invoiced, or with null all that is unpaid as not invoiced',
    body: z.object({ invoicedOn: CalendarDate.nullable(), version: Version }),
    reply: orderRecords.reply,
  },
  'POST /orders/:id/credit': { summary: 'Credit part or all of an order', body: Credit, reply: orderRecords.reply },
  'GET /instalments/accounting': {
    summary: 'What is due, as a CSV file for an accounting program to import',
    query: z.object({ program: z.enum(['xero', 'quickbooks']) }),
    reply: 'raw',
  },
  'GET /vendors/:id/statement': {
    summary: 'What a partner bought and resold after credits, by month and currency',
    reply: { months: z.array(StatementMonth) },
  },
});

declare module '../api' {
  interface Declared {
    orderCalls: typeof orderCalls;
  }
}

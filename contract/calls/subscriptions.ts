import { z } from 'zod';
import { defineCalls } from '../call';
import { subscriptionRecords } from '../records/subscriptions';
import { ShortText } from '../schemas/common';
import { Conversion, DirectSale } from '../schemas/quotes';

export const subscriptionCalls = defineCalls({
  'POST /quotes/:id/subscription': {
    summary: 'Convert a quote. A repeat returns the same subscription',
    body: Conversion,
    reply: subscriptionRecords.reply,
  },
  'POST /customers/:id/subscriptions': {
    summary: 'Start a subscription without a quote',
    body: DirectSale,
    reply: subscriptionRecords.reply,
  },
  'POST /subscriptions/:id/cancel': {
    summary: 'Cancel a subscription and its unscheduled assessments',
    body: z.object({ reason: ShortText.default('') }),
    reply: subscriptionRecords.reply,
  },
});

declare module '../api' {
  interface Declared {
    subscriptionCalls: typeof subscriptionCalls;
  }
}

import { z } from 'zod';
import { defineCalls } from '../call';
import { OrderInput } from '../schemas/catalog';

export const catalogCalls = defineCalls({
  'POST /services/order': { summary: 'Put services in order', body: OrderInput, reply: {} },
  'POST /questions/order': { summary: 'Put questions in order', body: OrderInput, reply: {} },
  'POST /plans/order': { summary: 'Put plans in order', body: OrderInput, reply: {} },
  'DELETE /questions/:id': { summary: 'Delete a question. Quotes keep their answers to it', reply: {} },
  'GET /services/categories': {
    summary: 'The categories that services are in',
    reply: { categories: z.array(z.string()) },
  },
});

declare module '../api' {
  interface Declared {
    catalogCalls: typeof catalogCalls;
  }
}

import { z } from 'zod';
import { defineCalls } from '../call';
import { Dashboard } from '../schemas/insights';

export const LONGEST_SECONDS = 3600;

export const portalCalls = defineCalls({
  'GET /openapi.json': { summary: 'This description of the API', reply: 'raw' },
  'GET /events': {
    summary: 'Server-sent events: the resource and id of each record that changes and that the caller may see',
    query: z.object({
      seconds: z.coerce.number().min(0).max(LONGEST_SECONDS).default(LONGEST_SECONDS).describe('When the stream ends'),
    }),
    reply: 'raw',
  },
  'GET /app/dashboardv2': {
    summary: "The home page's figures for the caller's roles",
    reply: { dashboard: Dashboard },
  },
});

declare module '../api' {
  interface Declared {
    portalCalls: typeof portalCalls;
  }
}

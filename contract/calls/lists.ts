import { z } from 'zod';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { Id } from '../schemas/common';
import { BulkField, ListColumn, SearchGroup } from '../schemas/lists';

export const SearchQuery = z.object({
  q: z.string().trim().min(1).max(500),
  in: z.preprocess((value) => [value].flat(), z.array(z.string())).optional(),
});

export const listCalls = defineCalls({
  'GET /bulk': {
    summary: 'The fields that the caller may change on several records at once, by resource',
    reply: { fields: z.record(z.string(), z.array(BulkField)) },
  },
  'POST /bulk': {
    summary: 'Change several records at once',
    body: z.object({
      resource: z.string().describe('The path of its list, such as customers'),
      ids: z.array(Id).min(1).max(LIMITS.listRows),
      changes: z.record(z.string(), z.unknown()),
    }),
    reply: { count: z.int() },
  },
  'GET /columns': {
    summary: 'The fields that a list can show the caller as columns',
    query: z.object({ resource: z.string().describe('The path of its list, such as customers') }),
    reply: { columns: z.array(ListColumn) },
  },
  'GET /search': { summary: 'Search every list', query: SearchQuery, reply: { results: z.array(SearchGroup) } },
});

declare module '../api' {
  interface Declared {
    listCalls: typeof listCalls;
  }
}

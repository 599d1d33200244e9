import { z } from 'zod';
import { defineCalls } from '../call';
import { BOARD_TABS } from '../work-board';

export const workflowCalls = defineCalls({
  'GET /workflows/projectmanagement': {
    summary: 'How much work is on each tab of project management. Takes the filters of the assessments list',
    query: z.looseObject({ q: z.string().optional() }),
    reply: { counts: z.record(z.enum(BOARD_TABS), z.object({ all: z.int(), late: z.int() })) },
  },
  'GET /workflows/solddays': {
    summary: 'The days that were sold for each unscheduled assessment, by its id',
    reply: { days: z.record(z.string(), z.number()) },
  },
});

declare module '../api' {
  interface Declared {
    workflowCalls: typeof workflowCalls;
  }
}

import { z } from 'zod';
import { defineCalls } from '../call';
import { listQuerySchema } from '../resource/list-query';
import { Change, UndoResult } from '../schemas/changes';

const Listed = listQuerySchema(
  { readers: [], views: [Change], sort: ['-createdAt'], filters: ['recordId', 'batchId'] },
  Change,
);

export const changeCalls = defineCalls({
  'GET /changes': {
    summary: 'A record’s changes with their old and new values, newest first. Only an admin may leave out recordId',
    query: Listed.omit({ q: true }).extend({ settings: z.literal('true').optional() }),
    reply: { count: z.int(), changes: z.array(Change) },
  },
  'GET /changes/resources': {
    summary: 'The resources whose history the caller may read',
    reply: { resources: z.array(z.string()) },
  },
  'POST /changes/:id/undo': { summary: 'Undo one change, unless one of its fields has changed since', reply: {} },
  'POST /batches/:id/undo': {
    summary: 'Undo all that one call changed, such as a bulk edit or an import. Records changed since are left',
    reply: UndoResult.shape,
  },
});

declare module '../api' {
  interface Declared {
    changeCalls: typeof changeCalls;
  }
}

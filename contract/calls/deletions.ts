import { z } from 'zod';
import { defineCalls } from '../call';
import { WithPassword } from '../schemas/account';
import { Id } from '../schemas/common';
import { Holdings } from '../schemas/deletions';

export const deletionCalls = defineCalls({
  'GET /company/holdings': {
    summary: 'What deleting a company would take with it',
    query: z.object({ companyId: Id.optional() }),
    reply: { holdings: Holdings },
  },
  'DELETE /company': { summary: 'Delete the own company', body: WithPassword, reply: {} },
  'POST /deletions': {
    summary: 'Delete a customer or a partner',
    body: WithPassword.extend({ companyId: Id }),
    reply: {},
  },
  'POST /deletions/:id/undo': { summary: 'Bring a deleted company back', reply: {} },
  'POST /deletions/:id/purge': { summary: 'Erase a deleted company now, for good', body: WithPassword, reply: {} },
  'GET /keptdocuments/:id/file': { summary: 'The PDF that an erased customer signed', reply: 'raw' },
  'GET /keptdocuments/:id/paper': { summary: 'The scan of what an erased customer signed on paper', reply: 'raw' },
});

declare module '../api' {
  interface Declared {
    deletionCalls: typeof deletionCalls;
  }
}

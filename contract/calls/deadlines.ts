import { z } from 'zod';
import { defineCalls } from '../call';
import { t } from '../i18n';
import { CalendarDate } from '../schemas/common';
import { Deadlines, Extension } from '../schemas/deadlines';

const Words = z.string().trim().max(2000);
const extensions = { extensions: z.array(Extension) };

export const deadlineCalls = defineCalls({
  'GET /customers/:id/deadlines': {
    summary: 'The days that a customer has to fix a finding: its own, else the firm’s',
    reply: { deadlines: Deadlines, isOwn: z.boolean(), openFindings: z.int() },
  },
  'POST /customers/:id/deadlines': {
    summary: 'Set them. With `applyToOpen`, the findings that are not fixed yet follow',
    body: Deadlines.extend({
      byCriticality: Deadlines.shape.byCriticality.unwrap().optional(),
      applyToOpen: z.boolean().optional(),
    }),
    reply: { deadlines: Deadlines, moved: z.int() },
  },
  'GET /findings/:id/extensions': { summary: 'The requests for more time, newest first', reply: extensions },
  'POST /findings/:id/extensions': {
    summary: 'Ask for a later deadline',
    body: z.object({ dueOn: CalendarDate, reason: Words.min(1, { error: () => t('Say why.') }) }),
    reply: extensions,
  },
  'POST /findings/:id/extensions/:extensionId': {
    summary: 'Approve or decline a request, as the customer’s admin',
    body: z.object({ approve: z.boolean(), answer: Words.nullish() }),
    reply: extensions,
  },
});

declare module '../api' {
  interface Declared {
    deadlineCalls: typeof deadlineCalls;
  }
}

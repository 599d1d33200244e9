import { z } from 'zod';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { AlertChoices } from '../schemas/alerts';
import { Id } from '../schemas/common';

export const alertCalls = defineCalls({
  'POST /alerts/read': {
    summary: "Mark some of the caller's alerts as read, or without ids all of them",
    body: z.object({ ids: z.array(Id).max(LIMITS.listRows).optional() }),
    reply: {},
  },
  'GET /projects/:id/alerts': { summary: 'What the caller hears about in a project', reply: { alerts: AlertChoices } },
  'POST /projects/:id/alerts': {
    summary: 'Choose what to hear about in a project',
    body: AlertChoices.partial().strict(),
    reply: { alerts: AlertChoices },
  },
});

declare module '../api' {
  interface Declared {
    alertCalls: typeof alertCalls;
  }
}

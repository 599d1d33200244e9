import { z } from 'zod';
import { defineCalls } from '../call';
import { DemoAccount } from '../schemas/auth';

export const demoCalls = defineCalls({
  'GET /demo/accounts': { summary: "The demo's accounts", reply: { accounts: z.array(DemoAccount) } },
  'POST /demo/code': {
    summary: "The next unused code of one of the demo's accounts",
    body: z.object({ email: z.string() }),
    reply: { code: z.string() },
  },
});

declare module '../api' {
  interface Declared {
    demoCalls: typeof demoCalls;
  }
}

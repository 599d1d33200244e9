import { z } from 'zod';
import { defineCalls } from '../call';
import { credentialRecords } from '../records/credentials';
import { NewCredential } from '../schemas/credentials';

export const credentialCalls = defineCalls({
  'POST /assessments/:id/credentials': {
    summary: 'Hand over test credentials',
    body: NewCredential,
    reply: credentialRecords.reply,
  },
  'POST /credentials/:id/reveal': {
    summary: "Read a credential's secret. Each view is logged",
    reply: { secret: z.string() },
  },
  'DELETE /credentials/:id': { summary: 'Erase a credential', reply: {} },
});

declare module '../api' {
  interface Declared {
    credentialCalls: typeof credentialCalls;
  }
}

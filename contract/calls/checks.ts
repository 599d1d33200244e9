import { z } from 'zod';
import { defineCalls } from '../call';
import { wordRecords } from '../records/checks';
import { Check } from '../schemas/assessments';
import { Id } from '../schemas/common';
import { NewDictionaryWord } from '../schemas/desk';

export const checkCalls = defineCalls({
  'POST /words': { summary: "Add a word to the firm's dictionary", body: NewDictionaryWord, reply: wordRecords.reply },
  'DELETE /words/:id': { summary: "Take a word out of the firm's dictionary", reply: {} },
  'GET /assessments/:id/checks': {
    summary: 'The proofreading checks. They warn and never block',
    query: z.object({
      findingId: Id.optional().describe('Only the checks of this finding'),
      language: z.enum(['true', 'false']).default('true').describe('Spelling and grammar, which take seconds'),
    }),
    reply: { checks: z.array(Check) },
  },
});

declare module '../api' {
  interface Declared {
    checkCalls: typeof checkCalls;
  }
}

import { z } from 'zod';
import { defineCalls } from '../call';
import { templateRecords } from '../records/templates';
import { FlaggedTerm, NewTemplate, TemplateChanges, TemplateImport } from '../schemas/templates';

export const templateCalls = defineCalls({
  'POST /findingtemplates': { summary: 'Create a finding template', body: NewTemplate, reply: templateRecords.reply },
  'POST /findingtemplates/:id': {
    summary: 'Change a finding template',
    body: TemplateChanges,
    reply: templateRecords.reply,
  },
  'DELETE /findingtemplates/:id': { summary: 'Delete a finding template', reply: {} },
  'GET /findingtemplates/:id/flagged': {
    summary: "The customers' names and hosts in a template",
    reply: { flagged: z.array(FlaggedTerm) },
  },
  'GET /findingtemplates/tags': { summary: 'The tags that templates have', reply: { tags: z.array(z.string()) } },
  'GET /findingtemplates/export': {
    summary: 'The whole library, as the import takes it',
    reply: { templates: z.array(NewTemplate) },
  },
  'POST /findingtemplates/import': {
    summary: 'Add exported templates to the library',
    body: TemplateImport,
    reply: { added: z.int(), replaced: z.int(), skipped: z.int() },
  },
  'GET /findings/:id/template': {
    summary: "A finding's words as a template would have them, and the names and hosts that were taken out",
    reply: { template: NewTemplate, flagged: z.array(FlaggedTerm) },
  },
});

declare module '../api' {
  interface Declared {
    templateCalls: typeof templateCalls;
  }
}

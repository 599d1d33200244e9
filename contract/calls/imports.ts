import { z } from 'zod';
import { defineCalls } from '../call';
import { importRecords } from '../records/imports';
import { Id, Severity } from '../schemas/common';
import { ImportProgress } from '../schemas/lists';

const CustomerId = Id.describe('Who gets its projects. By default, the customer of the name in the file, or a new one');

export const Commit = z.object({
  customerId: CustomerId.optional(),
  severities: z.record(z.string().max(80), Severity).default({}).describe('What each of `unclearSeverities` means'),
});
export type Commit = z.infer<typeof Commit>;

const { reply } = importRecords;

export const importCalls = defineCalls({
  'POST /imports': {
    summary: 'Read another tool’s export, or a checklist. Nothing is stored until it is committed',
    form: z.object({ customerId: CustomerId.optional(), file: z.file() }),
    reply,
  },
  'POST /imports/:id/commit': { summary: 'Store what an import has previewed', body: Commit, reply },
  'POST /imports/:id/undo': { summary: 'Remove what an import made, but for what has changed since', reply },
  'DELETE /imports/:id': { summary: 'Discard an import that is not committed', reply: {} },
  'GET /importprogress': {
    summary: 'How many rows of the list that you are importing have been written. Null if there is none',
    reply: { progress: ImportProgress.nullable() },
  },
  'GET /findingtemplates/archive': {
    summary: 'The library with its images and translations, as a zip file',
    reply: 'raw',
  },
  'GET /projects/:id/archive': { summary: 'A project with its texts, findings and files, as a zip file', reply: 'raw' },
  'GET /libraryimages/:id/file': { summary: 'An image of a finding template', reply: 'raw' },
});

declare module '../api' {
  interface Declared {
    importCalls: typeof importCalls;
  }
}

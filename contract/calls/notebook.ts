import { z } from 'zod';
import { defineCalls } from '../call';
import { findingRecords } from '../records/findings';
import { LOG_KINDS, LogFields, logRecords } from '../records/log';
import { NoteFields, noteRecords } from '../records/notes';
import { Id, Instant, LongText, Reference, Severity, ShortText, Warnings } from '../schemas/common';

export const NewNote = NoteFields.partial().required({ title: true });
export type NewNote = z.infer<typeof NewNote>;

export const NewLogEntry = LogFields.partial().extend({
  kind: z.enum(LOG_KINDS).default('action'),
  tellCustomer: z.boolean().default(false).describe('Mails the customer’s users of a start or a stop'),
});
export type NewLogEntry = z.infer<typeof NewLogEntry>;

export const WriteUp = z.object({
  noteId: Id.optional(),
  text: LongText.optional().describe('The part of the note that becomes the evidence. By default, all of it'),
  stepId: Id.nullish().describe('This step fails, and is linked to the finding'),
  templateId: Id.nullish(),
  title: ShortText.nullish().describe('Needed without a template'),
  severity: Severity.nullish().describe('Needed without a template'),
});
export type WriteUp = z.infer<typeof WriteUp>;

export const Branch = z.object({ id: Id, title: z.string(), childCount: z.int() });
export type Branch = z.infer<typeof Branch>;

const Starters = z.object({ templates: z.array(z.string()), checklists: z.array(z.string()) });

export const notebookCalls = defineCalls({
  'POST /assessments/:id/notes': {
    summary: 'Add a note that only the team reads',
    body: NewNote,
    reply: noteRecords.reply,
  },
  'DELETE /notes/:id': { summary: 'Delete a note. Those under it move up', reply: {} },
  'GET /assessments/:id/notebook': {
    summary: 'The titles of one level of the notebook, or of the notes that match',
    query: z.object({
      parentId: Id.optional(),
      q: ShortText.optional(),
      all: z.literal('true').optional().describe('Those of every level'),
      limit: z.coerce.number().int().min(1).max(10_000).default(50),
    }),
    reply: { count: z.int(), branches: z.array(Branch) },
  },
  'POST /assessments/:id/notebook': {
    summary: 'Add the notes of the report type’s outline that are missing',
    reply: {},
  },
  'POST /assessments/:id/findings/writeup': {
    summary: 'Start a finding from a note, a failed step or both',
    body: WriteUp,
    reply: findingRecords.reply,
  },
  'POST /assessments/:id/logentries': {
    summary: 'Log an action, or the start or end of the day’s testing',
    body: NewLogEntry,
    reply: { ...logRecords.reply, warnings: Warnings },
  },
  'GET /assessments/:id/testers': {
    summary: 'Who had started testing, and not stopped, at a time',
    query: z.object({ at: Instant.optional().describe('By default, now') }),
    reply: { testers: z.array(z.object({ user: Reference, source: z.string(), since: Instant })) },
  },
  'GET /starters': {
    summary: 'The shipped templates and checklists that the firm does not have',
    reply: Starters.shape,
  },
  'POST /starters': {
    summary: 'Add those that are named. No wording that the firm has is changed',
    body: Starters,
    reply: {},
  },
});

declare module '../api' {
  interface Declared {
    notebookCalls: typeof notebookCalls;
  }
}

import { z } from 'zod';
import { defineCalls } from '../call';
import { findingRecords } from '../records/findings';
import { Id } from '../schemas/common';
import { FindingRevision } from '../schemas/desk';
import { FindingChanges, NewFinding } from '../schemas/findings';
import { Insights, Timestamp } from '../schemas/insights';
import { IMPORT_CALL } from '../schemas/lists';
import { Insertion } from '../schemas/templates';

export const MOST_LISTED = 200;

export const findingCalls = defineCalls({
  'POST /projects/:id/findings/import': {
    summary: 'Import past findings into a closed assessment. `dateOrder` is day-first or month-first',
    ...IMPORT_CALL,
  },
  'POST /assessments/:id/findings': { summary: 'Write a finding', body: NewFinding, reply: findingRecords.reply },
  'POST /assessments/:id/findings/insert': {
    summary: 'Start a finding from a template or a past finding',
    body: Insertion,
    reply: findingRecords.reply,
  },
  'POST /findings/:id': {
    summary: 'Change a finding, which makes an unpublished revision',
    body: FindingChanges,
    reply: findingRecords.reply,
  },
  'POST /findingfields/order': {
    summary: 'Put finding fields in order. Those that are not named follow.',
    body: z.object({ items: z.array(Id).max(1000) }),
    reply: {},
  },
  'DELETE /findingfields/:id': { summary: 'Delete a finding field that holds no value', reply: {} },
  'DELETE /findings/:id': { summary: 'Delete a finding that was never published', reply: {} },
  'GET /insights': {
    summary: 'All findings that the caller sees, as they stood at a moment',
    query: z.object({ ts: Timestamp.optional() }),
    reply: { insights: Insights },
  },
  'GET /projects/:id/insights': {
    summary: "A project's findings as they stood at a moment",
    query: z.object({ ts: Timestamp.optional() }),
    reply: { insights: Insights },
  },
  'GET /customers/:id/insights': {
    summary: "The same across those of a customer's projects whose results the caller sees",
    query: z.object({ ts: Timestamp.optional() }),
    reply: { insights: Insights },
  },
  'POST /findings/:id/ready': {
    summary: 'Mark a finding ready, so that a status update can publish it',
    reply: findingRecords.reply,
  },
  'GET /findings/:id/revisions': {
    summary: `A finding's latest ${MOST_LISTED} revisions, newest first`,
    reply: { revisions: z.array(FindingRevision) },
  },
});

declare module '../api' {
  interface Declared {
    findingCalls: typeof findingCalls;
  }
}

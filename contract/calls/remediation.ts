import { z } from 'zod';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { findingRecords } from '../records/findings';
import { retestRecords } from '../records/remediation';
import { Id, Reference } from '../schemas/common';
import { Assignment, Explanation, HistoryEntry, RetestRequest, RetestResult } from '../schemas/remediation';

export const Several = z.object({ ids: z.array(Id).min(1).max(LIMITS.listRows) });

export const remediationCalls = defineCalls({
  'POST /findings/:id/assign': { summary: 'Assign a finding', body: Assignment, reply: findingRecords.reply },
  'POST /bulk/findings/assign': {
    summary: 'Assign a finding, for several at once',
    body: Assignment.extend(Several.shape),
    reply: { count: z.int() },
  },
  'POST /findings/:id/request-retest': {
    summary: 'Request a retest',
    body: RetestRequest,
    reply: findingRecords.reply,
  },
  'POST /bulk/findings/request-retest': {
    summary: 'Request a retest, for several at once',
    body: RetestRequest.extend(Several.shape),
    reply: { count: z.int() },
  },
  'POST /findings/:id/accept': {
    summary: 'Accept the risk for a time',
    body: Explanation,
    reply: findingRecords.reply,
  },
  'POST /bulk/findings/accept': {
    summary: 'Accept the risk for a time, for several at once',
    body: Explanation.extend(Several.shape),
    reply: { count: z.int() },
  },
  'POST /findings/:id/record-retest': {
    summary: 'Record the result of a retest',
    body: RetestResult,
    reply: findingRecords.reply,
  },
  'POST /findings/:id/false-positive': {
    summary: 'Mark a finding as wrong',
    body: Explanation,
    reply: findingRecords.reply,
  },
  'POST /findings/:id/restore': { summary: 'Undo marking it as wrong', reply: findingRecords.reply },
  'GET /findings/:id/history': { summary: "A finding's history", reply: { history: z.array(HistoryEntry) } },
  'GET /retests/:id/engineers': {
    summary: 'Those who can be given a retest',
    reply: { engineers: z.array(Reference) },
  },
  'POST /retests/:id/assign': { summary: 'Give a retest to an engineer', body: Assignment, reply: retestRecords.reply },
  'POST /retests/:id/reveal': {
    summary: "Read a retest's credentials. Each view is logged",
    reply: { secret: z.string() },
  },
});

declare module '../api' {
  interface Declared {
    remediationCalls: typeof remediationCalls;
  }
}

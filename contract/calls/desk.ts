import { z } from 'zod';
import { defineCalls } from '../call';
import { pinRecords } from '../records/desk';
import { Id } from '../schemas/common';
import {
  Fix,
  NewPin,
  OutlineChanges,
  OutlineEntry,
  PinReply,
  PlacedSuggestion,
  SuggestionVerdict,
  UnsavedField,
} from '../schemas/desk';

export const deskCalls = defineCalls({
  'GET /assessments/:id/outline': {
    summary: "The report's findings, in its order",
    reply: { outline: z.array(OutlineEntry) },
  },
  'GET /assessments/:id/figures': {
    summary: 'The images that the report shows, for a reference to one',
    reply: { figures: z.array(z.object({ id: Id, caption: z.string() })) },
  },
  'POST /assessments/:id/outline': {
    summary: 'Reorder findings within their severity, leave some out of the report, or put them back',
    body: OutlineChanges,
    reply: { outline: z.array(OutlineEntry) },
  },
  'POST /assessments/:id/pins': { summary: 'Pin a comment to a passage', body: NewPin, reply: pinRecords.reply },
  'POST /pins/:id/replies': { summary: 'Answer a pinned comment', body: PinReply, reply: pinRecords.reply },
  'POST /pins/:id/resolve': { summary: 'Mark a pinned comment as dealt with', reply: pinRecords.reply },
  'POST /pins/:id/reopen': { summary: 'Reopen a pinned comment', reply: pinRecords.reply },
  'DELETE /pins/:id': { summary: 'Delete your own pinned comment', reply: {} },
  'GET /assessments/:id/suggestededits': {
    summary: 'The suggested edits that wait in a report, and the fields whose last change was refused',
    reply: { suggestions: z.array(PlacedSuggestion), unsaved: z.array(UnsavedField) },
  },
  'POST /assessments/:id/suggestededits': {
    summary: 'Accept or reject suggested edits',
    body: SuggestionVerdict,
    reply: {},
  },
  'POST /assessments/:id/fixes': {
    summary: 'Mask a secret that a check found, or suggest other words for its quote',
    body: Fix,
    reply: {},
  },
});

declare module '../api' {
  interface Declared {
    deskCalls: typeof deskCalls;
  }
}

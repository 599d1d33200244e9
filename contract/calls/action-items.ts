import { z } from 'zod';
import { defineCalls } from '../call';
import { actionItemRecords } from '../records/action-items';
import { ActionItemChanges, NewActionItem, Participant } from '../schemas/action-items';

export const actionItemCalls = defineCalls({
  'GET /assessments/:id/participants': {
    summary: 'Those who can own an action item',
    reply: { participants: z.array(Participant) },
  },
  'POST /assessments/:id/actionitems': {
    summary: 'Add an action item',
    body: NewActionItem,
    reply: actionItemRecords.reply,
  },
  'POST /assessments/:id/actionitems/:itemId': {
    summary: 'Change an open action item',
    body: ActionItemChanges,
    reply: actionItemRecords.reply,
  },
  'POST /assessments/:id/actionitems/:itemId/complete': {
    summary: 'Complete an action item',
    reply: actionItemRecords.reply,
  },
  'POST /assessments/:id/actionitems/:itemId/reopen': {
    summary: 'Reopen a completed action item',
    reply: actionItemRecords.reply,
  },
  'DELETE /assessments/:id/actionitems/:itemId': { summary: 'Delete an action item', reply: {} },
});

declare module '../api' {
  interface Declared {
    actionItemCalls: typeof actionItemCalls;
  }
}

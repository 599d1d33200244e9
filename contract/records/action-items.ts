import { z } from 'zod';
import { defineRecords } from '../resource/records';
import { CUSTOMER_ROLES, TEAM } from '../roles';
import { ActionItem } from '../schemas/action-items';

export const PARTICIPANTS = [...TEAM, ...CUSTOMER_ROLES];

export const actionItemRecords = defineRecords('actionitems', {
  readers: PARTICIPANTS,
  views: [ActionItem],
  under: ['assessments'],
  search: ['title', 'details', 'owner'],
  filters: ['completed', 'overdue', 'side', 'ownerId', 'assessmentId', 'projectId', 'customerId'],
  namedFilters: { mine: z.literal('true') },
  sort: ['dueOn', 'title', 'owner', 'completedAt'],
});

declare module '../api' {
  interface Declared {
    actionItemRecords: typeof actionItemRecords.calls;
  }
}

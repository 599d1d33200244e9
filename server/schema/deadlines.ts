import { sql } from 'drizzle-orm';
import { boolean, index, pgTable, text, uniqueIndex } from 'drizzle-orm/pg-core';
import { EXTENSION_STATUSES } from '@contract/schemas/deadlines';
import { calendarDate, instant, optionalText, recordColumns } from '../platform/database/columns';
import { sequence } from './assessments';
import { customerId } from './companies';
import { findingId } from './findings';
import { userId } from './users';

/** A move of a finding's deadline that no publication caused: an extension, or the customer's new days. */
export const deadlineMoves = pgTable(
  'deadline_moves',
  {
    ...recordColumns(),
    sequence: sequence(),
    customerId: customerId(),
    findingId: findingId(),
    isExtension: boolean().notNull(),
    status: text({ enum: EXTENSION_STATUSES }).notNull(),
    formerDueOn: calendarDate().notNull(),
    dueOn: calendarDate().notNull(),
    reason: optionalText(),
    answer: optionalText(),
    requestedById: userId(),
    decidedById: userId(),
    decidedAt: instant(),
  },
  (table) => [
    index().on(table.findingId),
    uniqueIndex('deadline_moves_one_waiting')
      .on(table.findingId)
      .where(sql`${table.status} = 'waiting'`),
  ],
);

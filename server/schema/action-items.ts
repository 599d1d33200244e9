import { boolean, index, pgTable, text } from 'drizzle-orm/pg-core';
import { SIDES } from '@contract/schemas/action-items';
import { calendarDate, instant, optionalText, versionedColumns } from '../platform/database/columns';
import { assessmentColumns } from './assessments';
import { projectColumns } from './projects';
import { userId } from './users';

export const actionItems = pgTable(
  'action_items',
  {
    ...versionedColumns(),
    ...projectColumns(),
    ...assessmentColumns(),
    title: text().notNull(),
    details: optionalText(),
    side: text({ enum: SIDES }).notNull(),
    /** Null when it is for anyone on that side. */
    ownerId: userId(),
    /** Whether the customer sees it. What it owns or asked for always is. */
    shared: boolean().notNull(),
    dueOn: calendarDate(),
    remindedOn: calendarDate(),
    completedAt: instant(),
    completedById: userId(),
    createdById: userId(),
  },
  (table) => [index().on(table.assessmentId), index().on(table.ownerId)],
);

export type ActionItemRow = typeof actionItems.$inferSelect;

import { index, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { STATUS_UPDATE_STATES } from '@contract/lifecycles/status-updates';
import { instant, optionalText, versionedColumns } from '../platform/database/columns';
import { assessmentColumns, sequence } from './assessments';
import { customerId } from './companies';
import { findings } from './findings';
import { projectColumns } from './projects';
import { userId } from './users';

export const statusUpdates = pgTable(
  'status_updates',
  {
    ...versionedColumns(),
    ...projectColumns(),
    ...assessmentColumns(),
    title: text().notNull(),
    summary: optionalText(),
    status: text({ enum: STATUS_UPDATE_STATES }).notNull().default('open'),
    endedAt: instant(),
    createdById: userId().notNull(),
  },
  (table) => [index().on(table.assessmentId)],
);

export const statusUpdateFindings = pgTable(
  'status_update_findings',
  {
    customerId: customerId(),
    statusUpdateId: uuid()
      .notNull()
      .references(() => statusUpdates.id, { onDelete: 'cascade' }),
    findingId: uuid()
      .notNull()
      .references(() => findings.id, { onDelete: 'cascade' }),
    sequence: sequence(),
    details: optionalText(),
  },
  (table) => [primaryKey({ columns: [table.statusUpdateId, table.findingId] }), index().on(table.findingId)],
);

export type StatusUpdateRow = typeof statusUpdates.$inferSelect;

import { sql } from 'drizzle-orm';
import { boolean, index, pgTable, text, uuid, type AnyPgColumn } from 'drizzle-orm/pg-core';
import { LOG_KINDS } from '@contract/records/log';
import { instant, optionalText, versionedColumns } from '../platform/database/columns';
import { assessmentColumns, sequence } from './assessments';
import { projectColumns } from './projects';
import { userId } from './users';

export const notes = pgTable(
  'notes',
  {
    ...versionedColumns(),
    ...projectColumns(),
    ...assessmentColumns(),
    sequence: sequence(),
    parentId: uuid().references((): AnyPgColumn => notes.id, { onDelete: 'set null' }),
    title: text().notNull(),
    text: optionalText(),
    assetIds: uuid().array().notNull().default([]),
    stepIds: uuid().array().notNull().default([]),
    createdById: userId().notNull(),
  },
  (table) => [index().on(table.assessmentId, table.sequence), index().on(table.parentId)],
);

export const logEntries = pgTable(
  'log_entries',
  {
    ...versionedColumns(),
    ...projectColumns(),
    ...assessmentColumns(),
    sequence: sequence(),
    at: instant().notNull(),
    userId: userId().notNull(),
    kind: text({ enum: LOG_KINDS }).notNull(),
    source: optionalText(),
    target: optionalText(),
    command: optionalText(),
    summary: optionalText(),
    technique: optionalText(),
    warning: optionalText(),
    leftBehind: optionalText(),
    isCleanedUp: boolean().notNull().default(false),
    isPrinted: boolean().notNull().default(true),
  },
  (table) => [
    index().on(table.assessmentId, table.at),
    index('log_entries_shifts')
      .on(table.assessmentId, table.at)
      .where(sql`${table.kind} <> 'action'`),
    index('log_entries_left_behind')
      .on(table.assessmentId)
      .where(sql`${table.leftBehind} <> ''`),
  ],
);

export type NoteRow = typeof notes.$inferSelect;
export type LogRow = typeof logEntries.$inferSelect;

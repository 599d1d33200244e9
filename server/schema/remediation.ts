import { sql } from 'drizzle-orm';
import { boolean, index, jsonb, pgTable, primaryKey, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { ALERT_KIND_NAMES } from '@contract/alerts';
import { RETEST_STATUSES } from '@contract/lifecycles/findings';
import type { AlertChoices } from '@contract/schemas/alerts';
import type { RetestedLocation } from '@contract/schemas/remediation';
import { calendarDate, instant, optionalText, recordColumns } from '../platform/database/columns';
import { sequence } from './assessments';
import { findingId } from './findings';
import { member, projectColumns } from './projects';
import { userId } from './users';

const findingColumns = () => ({
  ...recordColumns(),
  ...projectColumns(),
  findingId: findingId(),
  sequence: sequence(),
});

export const retests = pgTable(
  'retests',
  {
    ...findingColumns(),
    status: text({ enum: RETEST_STATUSES }).notNull().default('waiting'),
    note: optionalText(),
    /** Null when the team retested unasked, or a closed ticket asked. */
    requestedById: userId(),
    engineerId: userId(),
    dueOn: calendarDate().notNull(),
    /** Encrypted, and erased with the result. */
    secret: text(),
    recordedAt: instant(),
    evidence: optionalText(),
    locations: jsonb().$type<RetestedLocation[]>().notNull().default([]),
    imageIds: uuid().array().notNull().default([]),
  },
  (table) => [
    index().on(table.findingId),
    uniqueIndex('retests_one_waiting')
      .on(table.findingId)
      .where(sql`${table.status} = 'waiting'`),
  ],
);

export const findingComments = pgTable(
  'finding_comments',
  { ...findingColumns(), authorId: userId().notNull(), text: text().notNull(), internal: boolean().notNull() },
  (table) => [index().on(table.findingId)],
);

export const alertChoices = pgTable(
  'alert_choices',
  { ...projectColumns(), userId: member(), choices: jsonb().$type<AlertChoices>().notNull() },
  (table) => [primaryKey({ columns: [table.projectId, table.userId] })],
);

export const alerts = pgTable(
  'alerts',
  {
    ...findingColumns(),
    userId: member(),
    kind: text({ enum: ALERT_KIND_NAMES }).notNull(),
    read: boolean().notNull().default(false),
    /** The mail that is still owed: now, with the next digest, or with a digest whose hour has come. */
    mail: text({ enum: ['immediate', 'digest', 'digest-due'] }),
  },
  (table) => [index().on(table.userId), index().on(table.findingId), index().on(table.mail)],
);

export type RetestRow = typeof retests.$inferSelect;

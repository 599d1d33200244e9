import { bigint, boolean, index, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { THROUGH } from '@contract/history';
import { optionalText, recordColumns } from '../database/columns';

export type Values = Record<string, { from: unknown; to: unknown }>;

/** The values behind an audit entry, under that entry's id. Unlike the log, they go when their company is erased. */
export const changes = pgTable(
  'changes',
  {
    ...recordColumns(),
    sequence: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(),
    action: text().notNull(),
    effect: text({ enum: ['created', 'changed', 'deleted'] }).notNull(),
    /** Null for the firm's settings, which `call` tells apart. */
    recordId: uuid(),
    /** The customer or vendor that the record belongs to. */
    ownerId: uuid(),
    name: optionalText(),
    /** The name that the record lost by this change. */
    formerName: text(),
    /** Of the amounts among the values. */
    currency: text(),
    userId: uuid(),
    through: text({ enum: THROUGH }).notNull(),
    byToken: boolean().notNull(),
    call: optionalText(),
    batchId: uuid().notNull(),
    values: jsonb().$type<Values>().notNull(),
    /** Fields that changed, and whose values are not kept. */
    secrets: text().array().notNull(),
    isUndone: boolean().notNull().default(false),
  },
  (table) => [index().on(table.recordId, table.sequence), index().on(table.batchId), index().on(table.ownerId)],
);

export type ChangeRow = typeof changes.$inferSelect;

export const nounOf = ({ action }: Pick<ChangeRow, 'action'>): string => action.split('.')[0] ?? '';

import { boolean, index, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { Spellings } from '@contract/editor/fragments';
import type { Suggestion } from '@contract/schemas/desk';
import type { DocumentName } from '@contract/shared-documents';
import { sequence } from './assessments';
import { customers } from './companies';
import { userId } from './users';

export interface FieldState {
  /** Of the record's value when the document last agreed with it. Another value was written from outside. */
  hash: string;
  spellings?: Spellings;
  suggestions?: Suggestion[];
  /** Why the record has not taken the document's value. */
  problem?: string;
}

/** The Yjs state of a record that has been opened in the editor, as of the last time that it was written to the record. */
export const sharedDocuments = pgTable(
  'shared_documents',
  {
    name: text().$type<DocumentName>().primaryKey(),
    recordId: uuid().notNull(),
    /** Null for what is the firm's own, such as a template. */
    customerId: uuid().references(() => customers.id, { onDelete: 'cascade' }),
    /** Base64. */
    state: text().notNull(),
    fields: jsonb().$type<Record<string, FieldState>>().notNull(),
  },
  (table) => [index().on(table.recordId), index().on(table.customerId)],
);

/** What has been typed since. A row lives for seconds. */
export const sharedUpdates = pgTable(
  'shared_updates',
  {
    sequence: sequence().primaryKey(),
    document: text()
      .$type<DocumentName>()
      .notNull()
      .references(() => sharedDocuments.name, { onDelete: 'cascade' }),
    authorId: userId().notNull(),
    byModel: boolean().notNull(),
    /** Base64. */
    content: text().notNull(),
  },
  (table) => [index().on(table.document)],
);

export type SharedUpdateRow = typeof sharedUpdates.$inferSelect;

import { pgTable, text, unique, uuid } from 'drizzle-orm/pg-core';
import { LANGUAGES } from '@contract/languages';
import { recordColumns } from '../platform/database/columns';
import { vendors } from './companies';

/** One of the firm's own texts in another language. It is found by its source, so it serves every copy of that too. */
export const translations = pgTable(
  'translations',
  {
    ...recordColumns(),
    language: text({ enum: LANGUAGES }).notNull(),
    /** The partner whose text it is. Null for the firm's. */
    vendorId: uuid().references(() => vendors.id, { onDelete: 'cascade' }),
    sourceHash: text().notNull(),
    source: text().notNull(),
    /** Empty takes away a shipped translation. */
    text: text().notNull(),
  },
  (table) => [unique().on(table.language, table.vendorId, table.sourceHash).nullsNotDistinct()],
);

import { index, pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from './database/columns';

/** What each call with an `Idempotency-Key` was answered. */
export const keptReplies = pgTable(
  'kept_replies',
  {
    /** A hash of the caller and their key. */
    id: text().primaryKey(),
    createdAt: instant().notNull(),
    /** Encrypted, since a reply may hold a secret. Null until the call has finished. */
    sealed: text(),
  },
  (table) => [index().on(table.createdAt)],
);

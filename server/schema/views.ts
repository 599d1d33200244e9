import { boolean, pgTable, text, unique, uuid } from 'drizzle-orm/pg-core';
import { recordColumns } from '../platform/database/columns';
import { users } from './users';

/** A list's search, filters, sort and columns, kept by one user under a name. */
export const savedViews = pgTable(
  'saved_views',
  {
    ...recordColumns(),
    userId: uuid()
      .notNull()
      .references(() => users.id, { onDelete: 'cascade' }),
    list: text().notNull(),
    name: text().notNull(),
    query: text().notNull(),
    columns: text().array().notNull().default([]),
    shared: boolean().notNull().default(false),
  },
  (table) => [unique('saved_views_one_per_name').on(table.userId, table.list, table.name)],
);

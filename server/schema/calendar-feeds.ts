import { boolean, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { users } from './users';

export const calendarFeeds = pgTable('calendar_feeds', {
  userId: uuid()
    .primaryKey()
    .references(() => users.id, { onDelete: 'cascade' }),
  tokenHash: text().notNull().unique(),
  showCustomers: boolean().notNull(),
});

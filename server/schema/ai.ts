import { sql } from 'drizzle-orm';
import { boolean, index, integer, jsonb, pgTable, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { AI_OUTCOMES, AI_TASKS, type AiSettings } from '@contract/schemas/ai';
import { calendarDate, optionalText, recordColumns } from '../platform/database/columns';
import { customerId, customers } from './companies';
import { users } from './users';

export const aiSettings = pgTable(
  'ai_settings',
  {
    ...recordColumns(),
    settings: jsonb().$type<Partial<AiSettings>>().notNull(),
    /** Encrypted. */
    apiKey: optionalText(),
  },
  () => [uniqueIndex('ai_settings_is_one_row').on(sql`(true)`)],
);

/** A customer's consent that its text goes to the hosted model at one host. */
export const aiConsents = pgTable('ai_consents', {
  ...recordColumns(),
  customerId: customerId().unique(),
  host: text().notNull(),
  /** Who recorded it. */
  userId: uuid().references(() => users.id, { onDelete: 'set null' }),
  /** Where the customer gave it, if the firm recorded it for them. */
  basis: optionalText(),
});

/** One request to the model. Neither what was sent nor what came back is kept. */
export const aiCalls = pgTable(
  'ai_calls',
  {
    ...recordColumns(),
    /** The firm's date, which the caps count by. */
    day: calendarDate().notNull(),
    userId: uuid().notNull(),
    /** The caller's company. */
    companyId: uuid().notNull(),
    /** Whose data it was about. Null for the settings' test. */
    customerId: uuid().references(() => customers.id, { onDelete: 'cascade' }),
    recordId: uuid(),
    task: text({ enum: AI_TASKS }).notNull(),
    model: text().notNull(),
    outcome: text({ enum: AI_OUTCOMES }).notNull().default('started'),
    inputTokens: integer().notNull(),
    outputTokens: integer().notNull().default(0),
    isEstimate: boolean().notNull().default(true),
  },
  (table) => [index().on(table.day), index().on(table.customerId)],
);

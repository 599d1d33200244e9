import { pgTable, text } from 'drizzle-orm/pg-core';
import { recordColumns } from '../database/columns';

/** A mail to one recipient that the mail server has not taken yet. */
export const queuedMails = pgTable('queued_mails', {
  ...recordColumns(),
  /** Encrypted JSON, since a mail may hold a link's token. */
  secret: text().notNull(),
});

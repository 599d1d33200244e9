import { jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import type { LibraryStep } from '@contract/records/checklists';
import { optionalText, versionedColumns } from '../platform/database/columns';
import { importedColumns } from './imports';

/** The firm's library. An assessment takes a copy of a list's steps. */
export const checklists = pgTable('checklists', {
  ...versionedColumns(),
  ...importedColumns(),
  name: text().notNull(),
  /** Where its words are from, and under what licence. */
  credit: optionalText(),
  steps: jsonb().$type<LibraryStep[]>().notNull().default([]),
});

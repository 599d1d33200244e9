import { sql } from 'drizzle-orm';
import { boolean, jsonb, pgTable, text, uniqueIndex } from 'drizzle-orm/pg-core';
import type { FirmSettings } from '@contract/schemas/firm';
import { instant, optionalText, versionedColumns } from '../platform/database/columns';

/** What a firm or a vendor has chosen. Whatever is absent falls back to the firm's, then to the default. */
export interface StoredBranding {
  displayName?: string;
  primaryColor?: string;
  /** The logo's name in the file store. */
  logoKey?: string;
  supportEmail?: string;
  reportFooter?: string;
}

export const firm = pgTable(
  'firm',
  {
    ...versionedColumns(),
    name: text().notNull(),
    isDemo: boolean().notNull(),
    timeZone: text().notNull().default('UTC'),
    currency: text().notNull().default('USD'),
    settings: jsonb().$type<Partial<FirmSettings>>().notNull().default({}),
    branding: jsonb().$type<StoredBranding>().notNull().default({}),
    /** A known text, encrypted, by which a start with the wrong key is noticed. */
    keyCheck: optionalText(),
  },
  () => [uniqueIndex('firm_is_one_row').on(sql`(true)`)],
);

/** Logos that no branding shows any more. Each stays stored while a report shows it. */
export const retiredLogos = pgTable('retired_logos', {
  logoKey: text().primaryKey(),
  checkAt: instant().notNull(),
});

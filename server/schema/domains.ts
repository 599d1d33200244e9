import { sql } from 'drizzle-orm';
import { pgTable, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { instant } from '../platform/database/columns';
import { vendors } from './companies';

/** A partner's own host. A claim that is not proved holds nothing against another's. */
export const domains = pgTable(
  'domains',
  {
    vendorId: uuid()
      .primaryKey()
      .references(() => vendors.id),
    host: text().notNull(),
    /** What its TXT record must say. */
    proof: text().notNull(),
    provedAt: instant(),
  },
  (table) => [
    uniqueIndex('domains_proved_once')
      .on(table.host)
      .where(sql`${table.provedAt} is not null`),
  ],
);

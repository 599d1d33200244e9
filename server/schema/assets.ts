import { sql } from 'drizzle-orm';
import { boolean, index, inet, pgTable, text, unique } from 'drizzle-orm/pg-core';
import { ASSET_TYPES, CRITICALITIES } from '@contract/schemas/assets';
import { optionalText, versionedColumns } from '../platform/database/columns';
import { customerId } from './companies';

export const assets = pgTable(
  'assets',
  {
    ...versionedColumns(),
    customerId: customerId(),
    type: text({ enum: ASSET_TYPES }).notNull(),
    name: text().notNull(),
    /** In its one spelling. */
    address: text().notNull(),
    /** The addresses of duplicates that were merged into it. */
    aliases: text().array().notNull().default([]),
    /** Derived from the addresses, to match a scan's hosts against. */
    hosts: text().array().notNull().default([]),
    firstIp: inet(),
    lastIp: inet(),
    environment: optionalText(),
    criticality: text({ enum: CRITICALITIES }).notNull().default('medium'),
    owner: optionalText(),
    tags: text().array().notNull().default([]),
    retired: boolean().notNull().default(false),
  },
  (table) => [
    unique('assets_address_per_customer').on(table.customerId, table.address),
    index('assets_with_aliases')
      .on(table.customerId)
      .where(sql`${table.aliases} <> '{}'`),
  ],
);

export type AssetRow = typeof assets.$inferSelect;

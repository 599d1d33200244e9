import { LANGUAGES, SOURCE_LANGUAGE } from '@contract/languages';
import type { Deadlines } from '@contract/schemas/deadlines';
import { sql } from 'drizzle-orm';
import { boolean, index, jsonb, pgTable, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { CUSTOMER_STATUSES } from '@contract/lifecycles/customers';
import { decimal, optionalText, versionedColumns } from '../platform/database/columns';
import type { StoredBranding } from './firm';

const companyColumns = () => ({
  ...versionedColumns(),
  name: text().notNull(),
  contactName: optionalText(),
  contactEmail: optionalText(),
  contactPhone: optionalText(),
  address: optionalText(),
  website: optionalText(),
  legalName: optionalText(),
  taxId: optionalText(),
  billingEmail: optionalText(),
});

export const vendors = pgTable(
  'vendors',
  {
    ...companyColumns(),
    /** The built-in vendor of direct customers. It has no users and no discount. */
    isHouse: boolean().notNull().default(false),
    wholesaleDiscount: decimal().notNull().default(0),
    defaultMarkup: decimal().notNull().default(0),
    branding: jsonb().$type<StoredBranding>().notNull().default({}),
  },
  (table) => [
    uniqueIndex('vendors_one_house')
      .on(table.isHouse)
      .where(sql`${table.isHouse}`),
  ],
);

export const customers = pgTable(
  'customers',
  {
    ...companyColumns(),
    vendorId: uuid()
      .notNull()
      .references(() => vendors.id),
    industry: optionalText(),
    language: text({ enum: LANGUAGES })
      .notNull()
      .default(SOURCE_LANGUAGE)
      .$defaultFn(() => sql`coalesce((select settings ->> 'language' from firm), ${SOURCE_LANGUAGE})`),
    externalReference: optionalText(),
    status: text({ enum: CUSTOMER_STATUSES }).notNull().default('prospect'),
    shareResults: boolean().notNull().default(false),
    aiAllowed: boolean().notNull().default(true),
    /** Null follows the firm's. */
    fixDeadlines: jsonb().$type<Deadlines>(),
  },
  (table) => [index().on(table.vendorId, table.externalReference), index().on(table.externalReference)],
);

/** Every row that belongs to a customer carries its id, so that scopes and a purge need no joins. */
export const customerId = () =>
  uuid()
    .notNull()
    .references(() => customers.id, { onDelete: 'cascade' });

/** The same for a row of the firm's books, which outlives the customer. */
export const keptCustomerId = () => uuid().references(() => customers.id, { onDelete: 'set null' });

/** Where the id of a customer that was merged away now leads. */
export const mergedCustomers = pgTable('merged_customers', { formerId: uuid().primaryKey(), customerId: customerId() });

export type VendorRow = typeof vendors.$inferSelect;
export type CustomerRow = typeof customers.$inferSelect;

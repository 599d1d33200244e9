import { index, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { PURPOSES } from '@contract/contacts';
import { optionalText, versionedColumns } from '../platform/database/columns';
import { customers, vendors } from './companies';

/** A person at a customer or at a vendor, who need not be a user. */
export const contacts = pgTable(
  'contacts',
  {
    ...versionedColumns(),
    customerId: uuid().references(() => customers.id, { onDelete: 'cascade' }),
    vendorId: uuid().references(() => vendors.id),
    name: text().notNull(),
    jobTitle: optionalText(),
    email: optionalText(),
    phone: optionalText(),
    purposes: text({ enum: PURPOSES }).array().notNull().default([]),
  },
  (table) => [index().on(table.customerId), index().on(table.vendorId)],
);

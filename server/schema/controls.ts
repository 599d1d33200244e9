import { index, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { customerId } from './companies';
import { findingId } from './findings';

/** A control that a tester has confirmed a finding to bear on. Suggestions are not stored. */
export const findingControls = pgTable(
  'finding_controls',
  { customerId: customerId(), findingId: findingId(), control: text().notNull() },
  (table) => [primaryKey({ columns: [table.findingId, table.control] }), index().on(table.control)],
);

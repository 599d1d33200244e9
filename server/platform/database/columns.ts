import { bigint, customType, date, integer, numeric, text, uuid } from 'drizzle-orm/pg-core';
import type { Instant } from '@contract/dates';

// Drizzle infers each table's row type from these builders, so their return types are left to inference.

export const instant = customType<{ data: Instant; driverData: string | Date }>({
  dataType: () => 'timestamp (3) with time zone',
  fromDriver: (value) => new Date(value).toISOString(),
});

export const calendarDate = () => date({ mode: 'string' });
export const money = () => bigint({ mode: 'number' }).notNull();
export const decimal = () => numeric({ mode: 'number' });
/** Optional text is empty, never null. */
export const optionalText = () => text().notNull().default('');

/** `createdAt` has no default: time comes from the injected clock, never from the database. */
export const recordColumns = () => ({ id: uuid().primaryKey().defaultRandom(), createdAt: instant().notNull() });
export const versionedColumns = () => ({ ...recordColumns(), version: integer().notNull().default(1) });

import { boolean, jsonb, pgTable, text, unique, uuid } from 'drizzle-orm/pg-core';
import { FONT_FACES } from '@contract/constants';
import type { DesignLook } from '@contract/schemas/report-designs';
import type { TypeLook } from '@contract/schemas/report-types';
import { instant, recordColumns, versionedColumns } from '../platform/database/columns';
import { vendors } from './companies';

/** In format 2 its one row was all of the firm's report settings. That row is the default design. */
export const reportDesigns = pgTable('report_settings', {
  ...versionedColumns(),
  name: text().notNull().default('Classic'),
  isDefault: boolean().notNull().default(false),
  vendorId: uuid()
    .unique()
    .references(() => vendors.id, { onDelete: 'set null' }),
  look: jsonb().$type<Partial<DesignLook>>().notNull(),
  artworkName: text(),
  artworkStorageKey: text(),
  artworkUploadedAt: instant(),
  letterheadName: text(),
  letterheadStorageKey: text(),
  letterheadUploadedAt: instant(),
  templateName: text(),
  templateStorageKey: text(),
  templateUploadedAt: instant(),
});

export const reportTypes = pgTable('report_types', {
  ...versionedColumns(),
  name: text().notNull(),
  isDefault: boolean().notNull().default(false),
  designId: uuid()
    .notNull()
    .references(() => reportDesigns.id),
  look: jsonb().$type<Partial<TypeLook>>().notNull(),
});

/** Null stands for the default type. */
export const reportTypeId = () => uuid().references(() => reportTypes.id);

export const reportFonts = pgTable(
  'report_fonts',
  {
    ...recordColumns(),
    family: text().notNull(),
    face: text({ enum: FONT_FACES }).notNull(),
    name: text().notNull(),
    storageKey: text().notNull(),
  },
  (table) => [unique().on(table.family, table.face)],
);

export const passages = pgTable('passages', { ...versionedColumns(), title: text().notNull(), text: text().notNull() });

export type DesignRow = typeof reportDesigns.$inferSelect;
export type TypeRow = typeof reportTypes.$inferSelect;

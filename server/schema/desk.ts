import type { Translations } from '@contract/schemas/templates';
import { boolean, index, integer, jsonb, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type { Passage } from '@contract/passages';
import type { Pin } from '@contract/schemas/desk';
import { instant, optionalText, recordColumns, versionedColumns } from '../platform/database/columns';
import { assessmentColumns, sequence } from './assessments';
import { customerId } from './companies';
import { findings, templateColumns } from './findings';
import { importedColumns } from './imports';
import { userId } from './users';

export const findingTemplates = pgTable(
  'finding_templates',
  {
    ...versionedColumns(),
    ...templateColumns(),
    tags: text().array().notNull().default([]),
    stepCodes: text().array().notNull().default([]),
    /** Each is `tool:rule`. */
    scannerRules: text().array().notNull().default([]),
    language: optionalText(),
    translations: jsonb().$type<Translations>().notNull().default({}),
    /** Those whose source has changed since, each as `de.title`. */
    outdatedTranslations: text().array().notNull().default([]),
    ...importedColumns(),
  },
  (table) => [index().on(table.title), index().on(table.importKey)],
);

/** The images of templates. A finding gets a copy of its own. */
export const libraryImages = pgTable('library_images', {
  ...recordColumns(),
  contentType: text().notNull(),
  storageKey: text().notNull(),
  size: integer().notNull(),
  sha256: text().notNull().unique(),
});

/** Null for the report's own text. */
const optionalFindingId = () => uuid().references(() => findings.id, { onDelete: 'cascade' });

/** Changes to a report's own text, and to its findings once it has been submitted. */
export const textChanges = pgTable(
  'text_changes',
  {
    ...recordColumns(),
    ...assessmentColumns(),
    sequence: sequence(),
    findingId: optionalFindingId(),
    field: text().notNull(),
    before: text().notNull(),
    after: text().notNull(),
    authorId: userId(),
    round: integer().notNull(),
    whileProofread: boolean().notNull(),
    /** It holds text that a model suggested. */
    byModel: boolean().notNull().default(false),
    /** Whoever read the assessment at this version or an earlier one has not seen the change. */
    fromVersion: integer().notNull(),
  },
  (table) => [index().on(table.assessmentId), index().on(table.findingId)],
);

/** What writers have changed in a report's outline. A null follows the report's type. */
export const reportSections = pgTable(
  'report_sections',
  {
    ...versionedColumns(),
    ...assessmentColumns(),
    key: text().notNull(),
    title: text(),
    text: text(),
    appendix: boolean(),
    shown: boolean(),
    position: integer(),
  },
  (table) => [index().on(table.assessmentId)],
);

/** Comments on a passage. They never leave the firm. */
export const pins = pgTable(
  'pins',
  {
    ...recordColumns(),
    ...assessmentColumns(),
    findingId: optionalFindingId(),
    field: text().notNull(),
    quote: text().notNull(),
    passage: jsonb().$type<Passage>().notNull(),
    text: text().notNull(),
    authorId: userId().notNull(),
    /** A model wrote it, and its author chose to pin it. */
    byModel: boolean().notNull().default(false),
    resolved: boolean().notNull().default(false),
    replies: jsonb().$type<Pin['replies']>().notNull().default([]),
  },
  (table) => [index().on(table.assessmentId), index().on(table.findingId)],
);

export const dictionaryWords = pgTable('dictionary_words', { ...recordColumns(), word: text().notNull().unique() });

export interface LanguageFault {
  rule: 'spelling' | 'grammar';
  quote: string;
  advice: string;
  suggestions: string[];
}

/** What the language checker said of a text, by the text's hash, since asking it takes seconds. */
export const languageResults = pgTable(
  'language_results',
  {
    customerId: customerId(),
    hash: text().notNull(),
    createdAt: instant().notNull(),
    faults: jsonb().$type<LanguageFault[]>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.customerId, table.hash] })],
);

export type TemplateRow = typeof findingTemplates.$inferSelect;
export type PinRow = typeof pins.$inferSelect;

import { FIELD_TYPES, type CustomValues, type FieldDefinition } from '@contract/schemas/finding-fields';
import { sql } from 'drizzle-orm';
import {
  boolean,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
  uuid,
  type AnyPgColumn,
} from 'drizzle-orm/pg-core';
import { FINDING_STATUSES, WRITING_STATES } from '@contract/lifecycles/findings';
import { SEVERITIES } from '@contract/severity';
import {
  calendarDate,
  decimal,
  instant,
  optionalText,
  recordColumns,
  versionedColumns,
} from '../platform/database/columns';
import { assessmentColumns, sequence } from './assessments';
import { assets } from './assets';
import { customerId } from './companies';
import { projectColumns } from './projects';
import { userId } from './users';

/** What a template hands to a finding. */
export const templateColumns = () => ({
  title: text().notNull(),
  severity: text({ enum: SEVERITIES }).notNull(),
  cvssVector: text(),
  cvssScore: decimal(),
  category: optionalText(),
  cwe: integer(),
  otherCwes: integer().array().notNull().default([]),
  custom: jsonb().$type<CustomValues>().notNull().default({}),
  description: optionalText(),
  impact: optionalText(),
  evidence: optionalText(),
  remediation: optionalText(),
  references: optionalText(),
});

/** What a revision freezes, and all that a customer reads of a finding's text. */
const wordingColumns = () => ({
  ...templateColumns(),
  /** Why the severity is not the one that the vector gives. */
  severityReason: optionalText(),
});
export type WordingField = keyof ReturnType<typeof wordingColumns>;
export const WORDING_FIELDS = Object.keys(wordingColumns()) as WordingField[];

const status = () => text({ enum: FINDING_STATUSES });
const revisionId = () => uuid().references((): AnyPgColumn => findingRevisions.id);
export const findingId = () =>
  uuid()
    .notNull()
    .references((): AnyPgColumn => findings.id, { onDelete: 'cascade' });

export const findingFields = pgTable('finding_fields', {
  ...versionedColumns(),
  key: text().notNull().unique(),
  label: text().notNull(),
  type: text({ enum: FIELD_TYPES }).notNull(),
  choices: jsonb().$type<FieldDefinition['choices']>().notNull().default([]),
  help: optionalText(),
  builtIn: boolean().notNull().default(false),
  required: boolean().notNull().default(false),
  internal: boolean().notNull().default(false),
  retired: boolean().notNull().default(false),
  order: integer()
    .notNull()
    .$defaultFn(() => sql`(select coalesce(max("order") + 1, 0) from finding_fields)`),
});
export type FieldRow = typeof findingFields.$inferSelect;

/** The wording here is the team's work in progress. The newest revision is the same, as a customer would read it. */
export const findings = pgTable(
  'findings',
  {
    ...versionedColumns(),
    ...projectColumns(),
    ...wordingColumns(),
    /** Counted per customer, so that a reference names one finding across its projects. */
    number: integer().notNull(),
    reference: text().notNull(),
    internalNotes: optionalText(),
    status: status().notNull().default('open'),
    writing: text({ enum: WRITING_STATES }).notNull().default('draft'),
    currentRevisionId: revisionId(),
    publishedRevisionId: revisionId(),
    /** When it was first published. The fix deadline runs from here. */
    publishedAt: instant(),
    dueOn: calendarDate(),
    assigneeId: userId(),
    acceptedUntil: calendarDate(),
    /** The deadline, or the end of an acceptance, that each reminder was last sent about. */
    dueSoonToldFor: calendarDate(),
    overdueToldFor: calendarDate(),
    expiryToldFor: calendarDate(),
    /** `format:rule` of the scanner result that it was promoted from. */
    scannerRule: text(),
  },
  (table) => [
    unique('findings_number_per_customer').on(table.customerId, table.number),
    index().on(table.customerId, table.reference),
    index().on(table.projectId),
    index().on(table.writing),
    index().on(table.status, table.dueOn),
    index().on(table.currentRevisionId),
    index().on(table.publishedRevisionId),
  ],
);

export const findingRevisions = pgTable(
  'finding_revisions',
  {
    ...recordColumns(),
    ...wordingColumns(),
    sequence: sequence(),
    customerId: customerId(),
    findingId: findingId(),
    createdById: userId(),
    /** It holds text that a model suggested. */
    byModel: boolean().notNull().default(false),
    /** The uploads that the text shows. Publishing the revision opens them to the customer. */
    imageIds: uuid().array().notNull(),
    publishedAt: instant(),
    /** The deadline that its publication set. */
    dueOn: calendarDate(),
  },
  (table) => [index().on(table.findingId)],
);

export const findingStatusEvents = pgTable(
  'finding_status_events',
  {
    ...recordColumns(),
    sequence: sequence(),
    customerId: customerId(),
    findingId: findingId(),
    status: status().notNull(),
    note: optionalText(),
    /** An imported fix whose day nobody knows. It stands at the finding's publication, and times nothing. */
    undated: boolean().notNull().default(false),
    createdById: userId(),
  },
  (table) => [index().on(table.findingId)],
);

export const findingLocations = pgTable(
  'finding_locations',
  {
    ...recordColumns(),
    sequence: sequence(),
    customerId: customerId(),
    findingId: findingId(),
    assetId: uuid()
      .notNull()
      .references(() => assets.id),
    /** A port, path or parameter on the asset. */
    place: text().notNull(),
    status: status().notNull().default('open'),
    /** As with the text, a customer sees a location come or go only at the next publication. */
    inDraft: boolean().notNull().default(true),
    published: boolean().notNull().default(false),
  },
  (table) => [index().on(table.findingId), index().on(table.assetId)],
);

/** A finding's place in one assessment's report. */
export const assessmentFindings = pgTable(
  'assessment_findings',
  {
    ...assessmentColumns(),
    findingId: findingId(),
    position: integer().notNull(),
    included: boolean().notNull().default(true),
    /** Set on approval, so that the round's report stays as it was. */
    reportedRevisionId: revisionId(),
    reportedStatus: status(),
  },
  (table) => [primaryKey({ columns: [table.assessmentId, table.findingId] }), index().on(table.findingId)],
);

export type FindingRow = typeof findings.$inferSelect;
export type Wording = Pick<FindingRow, WordingField>;

export function wordingOf(row: Wording): Wording {
  return Object.fromEntries(WORDING_FIELDS.map((field) => [field, row[field]])) as Wording;
}

import { index, integer, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { STEP_STATES, type StepResults } from '@contract/schemas/checklists';
import { instant, optionalText, recordColumns, versionedColumns } from '../platform/database/columns';
import { assessmentColumns } from './assessments';
import { projectColumns } from './projects';
import { userId } from './users';

/** What the testers sign in with. A row is deleted when its assessment is closed or cancelled. */
export const credentials = pgTable(
  'credentials',
  {
    ...recordColumns(),
    ...projectColumns(),
    ...assessmentColumns(),
    label: text().notNull(),
    /** Encrypted. */
    secret: text().notNull(),
    createdById: userId().notNull(),
  },
  (table) => [index().on(table.assessmentId)],
);

export const checklistSteps = pgTable(
  'checklist_steps',
  {
    ...versionedColumns(),
    ...projectColumns(),
    ...assessmentColumns(),
    position: integer().notNull(),
    section: optionalText(),
    code: optionalText(),
    text: text().notNull(),
    guidance: optionalText(),
    ownerId: userId(),
    results: jsonb().$type<StepResults>().notNull().default({}),
    findingIds: uuid().array().notNull().default([]),
    state: text({ enum: STEP_STATES }).notNull().default('open'),
    note: optionalText(),
    settledAt: instant(),
    settledById: userId(),
  },
  (table) => [index().on(table.assessmentId)],
);

export type CredentialRow = typeof credentials.$inferSelect;
export type ChecklistStepRow = typeof checklistSteps.$inferSelect;

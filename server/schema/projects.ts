import { index, integer, jsonb, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { DEFAULT_PROJECT_TYPE } from '@contract/constants';
import type { RecordedAnswer } from '@contract/schemas/catalog';
import { calendarDate, versionedColumns } from '../platform/database/columns';
import { assets } from './assets';
import { services } from './catalog';
import { customerId } from './companies';
import { importedColumns } from './imports';
import { users } from './users';

export const projects = pgTable(
  'projects',
  {
    ...versionedColumns(),
    customerId: customerId(),
    name: text().notNull(),
    type: text().notNull().default(DEFAULT_PROJECT_TYPE),
    ...importedColumns(),
  },
  (table) => [index().on(table.customerId)],
);

/** The first columns of a row that belongs to a project. */
export const projectColumns = () => ({
  customerId: customerId(),
  projectId: uuid()
    .notNull()
    .references(() => projects.id, { onDelete: 'cascade' }),
});

export const member = () =>
  uuid()
    .notNull()
    .references(() => users.id, { onDelete: 'cascade' });

export const projectServices = pgTable(
  'project_services',
  {
    ...projectColumns(),
    position: integer().notNull(),
    serviceId: uuid()
      .notNull()
      .references(() => services.id),
    answers: jsonb().$type<RecordedAnswer[]>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.position] })],
);

/** The project's scope. */
export const projectAssets = pgTable(
  'project_assets',
  {
    ...projectColumns(),
    assetId: uuid()
      .notNull()
      .references(() => assets.id, { onDelete: 'cascade' }),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.assetId] }), index().on(table.assetId)],
);

export const teamMembers = pgTable(
  'team_members',
  {
    ...projectColumns(),
    userId: member(),
    /** The first day without access. */
    endsOn: calendarDate(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.userId] }), index().on(table.userId)],
);

/** The projects that a customer's member may open. */
export const projectGrants = pgTable('project_grants', { ...projectColumns(), userId: member() }, (table) => [
  primaryKey({ columns: [table.userId, table.projectId] }),
]);

export type ProjectRow = typeof projects.$inferSelect;

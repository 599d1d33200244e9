import { boolean, index, jsonb, pgTable, primaryKey, text, unique, uuid } from 'drizzle-orm/pg-core';
import { ROLES } from '@contract/roles';
import { instant, recordColumns } from '../platform/database/columns';
import { customers, vendors } from './companies';
import { users } from './users';

/** One company's provisioning by SCIM. With neither id it is the firm's. */
export const directories = pgTable(
  'directories',
  {
    ...recordColumns(),
    vendorId: uuid().references(() => vendors.id),
    customerId: uuid().references(() => customers.id, { onDelete: 'cascade' }),
    tokenHash: text().notNull().unique(),
    usedAt: instant(),
  },
  (table) => [unique('directories_one_per_company').on(table.vendorId, table.customerId).nullsNotDistinct()],
);

const directoryId = () =>
  uuid()
    .notNull()
    .references(() => directories.id, { onDelete: 'cascade' });
const userId = () =>
  uuid()
    .notNull()
    .references(() => users.id, { onDelete: 'cascade' });

/** A user as the directory last described them. */
export interface Described {
  userName: string;
  email: string;
  externalId?: string;
  displayName?: string;
  givenName?: string;
  familyName?: string;
}

export const directoryUsers = pgTable(
  'directory_users',
  {
    userId: userId().primaryKey(),
    directoryId: directoryId(),
    described: jsonb().$type<Described>(),
    /** The directory shut them out, so it may let them in again. An admin's lock it may not lift. */
    isShutOut: boolean().notNull().default(false),
    /** What their groups gave them, which leaving those takes away. */
    roles: text({ enum: ROLES }).array().notNull().default([]),
    projectIds: uuid().array().notNull().default([]),
  },
  (table) => [index().on(table.directoryId)],
);

export const directoryGroups = pgTable(
  'directory_groups',
  {
    ...recordColumns(),
    directoryId: directoryId(),
    name: text().notNull(),
    externalId: text(),
    roles: text({ enum: ROLES }).array().notNull().default([]),
    projectIds: uuid().array().notNull().default([]),
  },
  (table) => [index().on(table.directoryId)],
);

export const directoryMembers = pgTable(
  'directory_members',
  {
    groupId: uuid()
      .notNull()
      .references(() => directoryGroups.id, { onDelete: 'cascade' }),
    userId: userId(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.userId] }), index().on(table.userId)],
);

export type DirectoryRow = typeof directories.$inferSelect;
export type DirectoryGroupRow = typeof directoryGroups.$inferSelect;

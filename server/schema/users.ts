import { LANGUAGES } from '@contract/languages';
import { FACTOR_KINDS } from '@contract/schemas/factors';
import { eq, sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  check,
  index,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  uuid,
  type AnyPgColumn,
} from 'drizzle-orm/pg-core';
import type { Instant } from '@contract/dates';
import { USER_STATUSES } from '@contract/lifecycles/users';
import { MAIL_TOPICS } from '@contract/mail-topics';
import { ACCOUNT_TYPES, ROLES } from '@contract/roles';
import { THEMES } from '@contract/schemas/auth';
import type { Reference } from '@contract/schemas/common';
import { calendarDate, instant, recordColumns, versionedColumns } from '../platform/database/columns';
import { lookUp, referenceTo } from '../platform/database/sql';
import { customers, vendors } from './companies';
import { firm } from './firm';

/** Someone who signs in. The credentials are null until their first activation. */
export const people = pgTable('people', {
  ...versionedColumns(),
  email: text().notNull().unique(),
  passwordHash: text(),
  /** The last few, none of which may come back after a lockdown. */
  formerPasswordHashes: text().array().notNull().default([]),
  recoveryCodeHashes: text().array().notNull().default([]),
  /** Set by "this wasn't me", until the password is reset. */
  isLockedDown: boolean().notNull().default(false),
  pendingEmail: text(),
  /** Where the notice of a changed address goes. */
  previousEmail: text(),
  pictureKey: text(),
  timeZone: text(),
  language: text({ enum: LANGUAGES }),
  /** At their last sign-in. It stands in until they choose one. */
  browserLanguage: text({ enum: LANGUAGES }),
  theme: text({ enum: THEMES }).notNull().default('system'),
  mutedMail: text({ enum: MAIL_TOPICS }).array().notNull().default([]),
});

/** An authenticator app or a passkey. */
export const factors = pgTable(
  'factors',
  {
    ...recordColumns(),
    personId: uuid()
      .notNull()
      .references(() => people.id, { onDelete: 'cascade' }),
    kind: text({ enum: FACTOR_KINDS }).notNull(),
    name: text().notNull(),
    /** An app's key, encrypted. */
    secret: text(),
    /** The last time step or signature count that was used, so that nothing works twice. */
    counter: bigint({ mode: 'number' }).notNull().default(0),
    credentialId: text().unique(),
    publicKey: text(),
    /** The host that a passkey was made for. */
    host: text(),
    /** It was added from a sign-in, which may have been an intruder's, and not with a mailed link. */
    wasAdded: boolean().notNull().default(false),
    usedAt: instant(),
    /** It is kept for as long as a lockdown could bring it back. */
    removedAt: instant(),
  },
  (table) => [index().on(table.personId)],
);

/** A passkey's challenge or a SAML request that has been answered, until it would have lapsed anyway. */
export const spentProofs = pgTable('spent_proofs', { hash: text().primaryKey(), createdAt: instant().notNull() });

/** A person's membership of one company. */
export const users = pgTable(
  'users',
  {
    ...versionedColumns(),
    personId: uuid()
      .notNull()
      .references(() => people.id),
    /** As this company knows them: an invitation must not reveal the name that another company has. */
    name: text().notNull(),
    accountType: text({ enum: ACCOUNT_TYPES }).notNull(),
    vendorId: uuid().references(() => vendors.id),
    customerId: uuid().references(() => customers.id, { onDelete: 'cascade' }),
    roles: text({ enum: ROLES }).array().notNull(),
    status: text({ enum: USER_STATUSES }).notNull().default('invited'),
    confirmed: boolean().notNull(),
    invitedById: uuid().references((): AnyPgColumn => users.id, { onDelete: 'set null' }),
    /** The first day without access. */
    endsOn: calendarDate(),
  },
  (table) => [
    uniqueIndex('users_once_per_company')
      .on(table.personId, sql`coalesce(${table.vendorId}, ${table.customerId}, ${table.personId})`)
      .where(sql`${table.status} <> 'removed'`),
    check(
      'users_company_fits_type',
      sql`(${table.vendorId} is not null) = (${table.accountType} = 'vendor') and (${table.customerId} is not null) = (${table.accountType} = 'customer')`,
    ),
    index().on(table.vendorId),
    index().on(table.customerId),
  ],
);

/** `{id, name}` of the firm, vendor or customer that a row of `users` belongs to. */
export const companyOfUser = sql<Reference>`coalesce(${referenceTo(vendors, users.vendorId)}, ${referenceTo(customers, users.customerId)},
  (select jsonb_build_object('id', id, 'name', name) from ${firm}))`;

export const userId = () => uuid().references(() => users.id);

export const lastSignIns = pgTable('last_sign_ins', {
  userId: uuid()
    .primaryKey()
    .references(() => users.id, { onDelete: 'cascade' }),
  signedInAt: instant().notNull(),
});

export const lastSignInOfUser = lookUp<Instant | null>(
  sql`to_char(${lastSignIns.signedInAt} at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`,
  lastSignIns,
  eq(lastSignIns.userId, users.id),
);

export const sessions = pgTable(
  'sessions',
  {
    ...recordColumns(),
    tokenHash: text().notNull().unique(),
    personId: uuid()
      .notNull()
      .references(() => people.id, { onDelete: 'cascade' }),
    /** Null between the password and the code. */
    userId: uuid().references(() => users.id, { onDelete: 'cascade' }),
    /** Set by single sign-on, which opens this user's company and no other. */
    ssoUserId: uuid().references(() => users.id, { onDelete: 'cascade' }),
    lastActiveAt: instant().notNull(),
    ip: text(),
    userAgent: text(),
    /** Encrypted: the key that was offered to replace the person's authenticator. */
    pendingTotpSecret: text(),
    /** It began with a passkey, or one has been shown since. */
    passkeyAt: instant(),
    /** When a code was last given, other than at a password's sign-in. */
    codeAt: instant(),
    /** When the company's provider was last made to check who this is. */
    providerAt: instant(),
  },
  (table) => [index().on(table.personId)],
);

/** A browser in which a person has signed in, or reset their password. */
export const knownDevices = pgTable(
  'known_devices',
  {
    tokenHash: text().notNull(),
    personId: uuid()
      .notNull()
      .references(() => people.id, { onDelete: 'cascade' }),
    lastSeenAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.tokenHash, table.personId] })],
);

export const LINK_KINDS = ['setup', 'invitation', 'reset', 'lockdown', 'address', 'sso'] as const;

/** A single-use link, mailed or printed. */
export const links = pgTable('links', {
  ...recordColumns(),
  kind: text({ enum: LINK_KINDS }).notNull(),
  tokenHash: text().notNull().unique(),
  userId: uuid().references(() => users.id, { onDelete: 'cascade' }),
  personId: uuid().references(() => people.id, { onDelete: 'cascade' }),
  sequence: bigint({ mode: 'number' }).generatedByDefaultAsIdentity().notNull(),
  /** Where a lockdown or address link was sent. */
  email: text(),
  /** Encrypted: the TOTP key that its holder may be asked to enrol. */
  secret: text(),
  expiresAt: instant().notNull(),
  usedAt: instant(),
  isRevoked: boolean().notNull().default(false),
});

export const signInFailures = pgTable(
  'sign_in_failures',
  { ...recordColumns(), account: text().notNull(), ip: text().notNull() },
  (table) => [index().on(table.account), index().on(table.ip)],
);

export type PersonRow = typeof people.$inferSelect;
export type UserRow = typeof users.$inferSelect;
export type SessionRow = typeof sessions.$inferSelect;
export type LinkRow = typeof links.$inferSelect;
export type FactorRow = typeof factors.$inferSelect;

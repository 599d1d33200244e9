import { SSO_PROTOCOLS } from '@contract/schemas/sso';
import { boolean, index, pgTable, text, unique, uuid } from 'drizzle-orm/pg-core';
import { TOKEN_ACCESS } from '@contract/schemas/api-tokens';
import { instant, optionalText, recordColumns } from '../platform/database/columns';
import { customers, vendors } from './companies';
import { users } from './users';

const owner = () =>
  uuid()
    .notNull()
    .references(() => users.id, { onDelete: 'cascade' });

export const apiTokens = pgTable(
  'api_tokens',
  {
    ...recordColumns(),
    userId: owner(),
    name: text().notNull(),
    access: text({ enum: TOKEN_ACCESS }).notNull(),
    tokenHash: text().notNull().unique(),
    ending: text().notNull(),
    expiresAt: instant().notNull(),
    usedAt: instant(),
  },
  (table) => [index().on(table.userId)],
);

/** What the firm, a vendor or a customer asks of its people. */
export const signInRules = pgTable('sign_in_rules', {
  companyId: uuid().primaryKey(),
  requiresPasskey: boolean().notNull(),
});

/** One company's provider. With neither id it is the firm's. */
export const ssoProviders = pgTable(
  'sso_providers',
  {
    ...recordColumns(),
    vendorId: uuid().references(() => vendors.id),
    customerId: uuid().references(() => customers.id, { onDelete: 'cascade' }),
    handle: text().notNull().unique(),
    protocol: text({ enum: SSO_PROTOCOLS }).notNull().default('oidc'),
    /** For SAML, its entity ID. */
    issuer: text().notNull(),
    signOnUrl: optionalText(),
    /** In base64. A signature by any of them is accepted. */
    certificates: text().array().notNull().default([]),
    clientId: text().notNull(),
    /** Encrypted. */
    secret: text().notNull(),
    /** The Google Workspace that an account must belong to. */
    domain: optionalText(),
    isRequired: boolean().notNull(),
    enforcesSecondFactor: boolean().notNull(),
  },
  (table) => [unique('sso_providers_one_per_company').on(table.vendorId, table.customerId).nullsNotDistinct()],
);

/** A user's account at their company's provider. Changing the issuer removes these rows. */
export const ssoIdentities = pgTable(
  'sso_identities',
  {
    userId: owner().primaryKey(),
    providerId: uuid()
      .notNull()
      .references(() => ssoProviders.id, { onDelete: 'cascade' }),
    /** Null once the client has changed at a provider that gives each client subjects of its own. */
    subject: text(),
    /** What names the account for every client, where the subject does not. */
    stableId: text(),
    /** They joined without an authenticator, so their mailbox alone could set a password: none opens this company. */
    isOnlyWay: boolean().notNull(),
  },
  (table) => [unique().on(table.providerId, table.subject)],
);

export type SsoProviderRow = typeof ssoProviders.$inferSelect;

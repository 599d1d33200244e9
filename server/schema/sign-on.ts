import { boolean, index, pgTable, text, unique, uuid } from 'drizzle-orm/pg-core';
import { TOKEN_ACCESS } from '@contract/schemas/api-tokens';
import { instant, recordColumns } from '../platform/database/columns';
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

/** One company's OpenID provider. With neither id it is the firm's. */
export const ssoProviders = pgTable(
  'sso_providers',
  {
    ...recordColumns(),
    vendorId: uuid().references(() => vendors.id),
    customerId: uuid().references(() => customers.id, { onDelete: 'cascade' }),
    handle: text().notNull().unique(),
    issuer: text().notNull(),
    clientId: text().notNull(),
    /** Encrypted. */
    secret: text().notNull(),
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
    subject: text().notNull(),
    /** They joined without an authenticator, so their mailbox alone could set a password: none opens this company. */
    isOnlyWay: boolean().notNull(),
  },
  (table) => [unique().on(table.providerId, table.subject)],
);

export type SsoProviderRow = typeof ssoProviders.$inferSelect;

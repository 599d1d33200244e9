import { sql } from 'drizzle-orm';
import { boolean, index, integer, jsonb, pgTable, text, unique, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { DELIVERY_STATUSES, INTEGRATION_EVENTS, TICKET_STATES } from '@contract/integrations';
import type { IntegrationSettings } from '@contract/schemas/integrations';
import { SEVERITIES, type Severity } from '@contract/severity';
import { instant, optionalText, recordColumns, versionedColumns } from '../platform/database/columns';
import { sequence } from './assessments';
import { customerId, customers } from './companies';
import { findingId, findings } from './findings';
import { member } from './projects';

export const integrations = pgTable(
  'integrations',
  {
    ...versionedColumns(),
    /** Null for the firm's own. */
    customerId: uuid().references(() => customers.id, { onDelete: 'cascade' }),
    kind: text().notNull(),
    name: text().notNull(),
    settings: jsonb().$type<IntegrationSettings>().notNull(),
    /** Encrypted JSON: the secret settings, and what a provider's consent gave. */
    secret: text().notNull(),
    projectIds: uuid().array().notNull(),
    severities: text({ enum: SEVERITIES }).array().notNull(),
    events: text({ enum: INTEGRATION_EVENTS }).array().notNull(),
    isComplete: boolean().notNull(),
    enabled: boolean().notNull().default(true),
    problem: optionalText(),
    failingSince: instant(),
    /** When its admins were mailed about the present trouble. */
    toldAt: instant(),
    workedAt: instant(),
    /** No call is made before this: the service's pace, its rate limit or its outage. */
    restsUntil: instant(),
    /** One process at a time talks to the service. */
    claimedUntil: instant(),
    polledAt: instant(),
    /** Null for a kind that is not polled. */
    pollAt: instant(),
    pollCursor: jsonb().$type<Record<string, string>>().notNull().default({}),
  },
  (table) => [index().on(table.customerId)],
);

const integrationId = () =>
  uuid()
    .notNull()
    .references(() => integrations.id, { onDelete: 'cascade' });

export const tickets = pgTable(
  'tickets',
  {
    ...recordColumns(),
    customerId: customerId(),
    integrationId: integrationId(),
    findingId: findingId(),
    state: text({ enum: TICKET_STATES }).notNull().default('pending'),
    remoteId: text(),
    key: text(),
    link: text(),
    /** Committed before the call that creates it, so that a lost reply is known to be one. */
    attemptedAt: instant(),
    /** After a second attempt, the first may still turn up. */
    seekTwinUntil: instant(),
  },
  (table) => [unique().on(table.findingId, table.integrationId), index().on(table.integrationId)],
);

/** An event in words that the customer may read, as it stood when it happened. */
export interface Notice {
  url: string;
  customer: { id: string; name: string };
  project: { id: string; name: string };
  finding?: { id: string; reference: string; title: string; severity: Severity; status: string; dueOn: string | null };
  assessment?: { id: string; name: string };
  retestId?: string;
}

export const deliveries = pgTable(
  'deliveries',
  {
    ...recordColumns(),
    sequence: sequence(),
    customerId: customerId(),
    integrationId: integrationId(),
    findingId: uuid().references(() => findings.id, { onDelete: 'cascade' }),
    ticketId: uuid().references(() => tickets.id, { onDelete: 'cascade' }),
    /** Names the occurrence, so that a job that runs twice queues it once. */
    occurrence: text().notNull(),
    event: text({ enum: INTEGRATION_EVENTS }).notNull(),
    subject: text().notNull(),
    notice: jsonb().$type<Notice>().notNull(),
    status: text({ enum: DELIVERY_STATUSES }).notNull().default('waiting'),
    attempts: integer().notNull().default(0),
    problem: optionalText(),
    dueAt: instant().notNull(),
    deliveredAt: instant(),
  },
  (table) => [
    unique().on(table.integrationId, table.occurrence),
    index().on(table.ticketId),
    index().on(table.findingId),
    index('deliveries_waiting')
      .on(table.integrationId, table.sequence)
      .where(sql`${table.status} = 'waiting'`),
  ],
);

/** The firm's one app at a provider. */
export const oauthApps = pgTable('oauth_apps', {
  kind: text().primaryKey(),
  clientId: text().notNull(),
  /** Encrypted. */
  secret: text().notNull(),
  authUrl: text().notNull(),
  apiUrl: text().notNull(),
});

/** A single-use token that carries one user to another site, or back from a consent screen. */
export const handovers = pgTable('handovers', {
  tokenHash: text().primaryKey(),
  userId: member(),
  purpose: text({ enum: ['integration', 'partner-portal', 'consent'] }).notNull(),
  /** An integration or a kind. */
  targetId: uuid(),
  expiresAt: instant().notNull(),
});

export const signingKeys = pgTable(
  'signing_keys',
  {
    ...recordColumns(),
    /** Encrypted: the private key, as a JWK. */
    secret: text().notNull(),
  },
  () => [uniqueIndex('signing_keys_is_one_row').on(sql`(true)`)],
);

export type IntegrationRow = typeof integrations.$inferSelect;
export type TicketRow = typeof tickets.$inferSelect;
export type DeliveryRow = typeof deliveries.$inferSelect;
export type HandoverRow = typeof handovers.$inferSelect;

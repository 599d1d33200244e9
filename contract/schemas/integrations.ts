import { z } from 'zod';
import { t } from '../i18n';
import { DELIVERY_STATUSES, HEALTH_LABELS, INTEGRATION_EVENTS, TICKET_STATES, type Health } from '../integrations';
import { LIMITS } from '../limits';
import { Id, Instant, Name, Reference, Severity, ShortText, StoredRecord, Version } from './common';

export const IntegrationSettings = z.record(z.string(), z.union([z.string().trim().max(4000), z.boolean()]));
export type IntegrationSettings = z.infer<typeof IntegrationSettings>;

/** One input of an integration's form. A secret's value is never returned. */
export const SettingField = z.object({
  name: z.string(),
  label: z.string(),
  /** `severities` is a value for each, worst first, with commas between. */
  type: z.enum(['text', 'lines', 'severities', 'boolean']).optional(),
  help: z.string().optional(),
  initial: z.string().optional(),
  isRequired: z.boolean().optional(),
  isSecret: z.boolean().optional(),
  isAdvanced: z.boolean().optional(),
  /** Not needed once the provider's consent has been given. */
  isCredential: z.boolean().optional(),
});
export type SettingField = z.infer<typeof SettingField>;

const Coverage = z.object({
  /** Empty covers every project, later ones too. */
  projectIds: z.array(Id).max(LIMITS.listRows),
  severities: z
    .array(Severity)
    .min(1, { error: () => t('Choose at least one severity.') })
    .max(5),
  /** A tracker makes tickets by rule when this holds `finding.published`, and otherwise only by button. */
  events: z.array(z.enum(INTEGRATION_EVENTS)).max(INTEGRATION_EVENTS.length),
});

export const IntegrationChanges = z
  .strictObject({
    ...Coverage.shape,
    name: Name,
    settings: IntegrationSettings,
    enabled: z.boolean(),
    version: Version,
  })
  .partial();
export type IntegrationChanges = z.infer<typeof IntegrationChanges>;

/** A kind on offer, or with `connected` one that a company has set up. */
export const Integration = Coverage.extend({
  id: Id,
  kind: z.string(),
  name: z.string(),
  kindName: z.string(),
  summary: z.string(),
  steps: z.array(z.string()),
  fields: z.array(SettingField),
  isTracker: z.boolean(),
  /** The firm has an OAuth app for this kind. */
  offersConsent: z.boolean(),
  connected: z.boolean(),
  health: z.enum(Object.keys(HEALTH_LABELS) as [Health, ...Health[]]),
  settings: IntegrationSettings,
  can: z.array(z.string()),
  version: z.int().optional(),
  enabled: z.boolean().optional(),
  hasConsent: z.boolean().optional(),
  storedSecrets: z.array(z.string()).optional(),
  problem: z.string().optional(),
  workedAt: Instant.nullish(),
  polledAt: Instant.nullish(),
  waiting: z.int().optional(),
  failed: z.int().optional(),
});
export type Integration = z.infer<typeof Integration>;

export const Delivery = StoredRecord.extend({
  integrationId: Id,
  event: z.enum(INTEGRATION_EVENTS),
  subject: z.string(),
  findingId: Id.nullable(),
  status: z.enum(DELIVERY_STATUSES),
  attempts: z.int(),
  problem: z.string(),
  dueAt: Instant,
  deliveredAt: Instant.nullable(),
});
export type Delivery = z.infer<typeof Delivery>;

/** A finding in one tracker. `state` is null while it has no ticket there. */
export const Ticket = z.object({
  integration: Reference,
  state: z.enum(TICKET_STATES).nullable(),
  key: z.string().nullable(),
  link: z.string().nullable(),
  isDelayed: z.boolean(),
});
export type Ticket = z.infer<typeof Ticket>;

export const OauthAppChanges = z.strictObject({
  clientId: ShortText,
  clientSecret: ShortText.optional(),
  authUrl: ShortText.optional(),
  apiUrl: ShortText.optional(),
});
export const OauthApp = z.object({
  /** Its kind's. */
  id: Id,
  name: z.string(),
  help: z.string(),
  callbackUrl: z.string(),
  clientId: z.string(),
  authUrl: z.string(),
  apiUrl: z.string(),
});
export type OauthApp = z.infer<typeof OauthApp>;

import { z } from 'zod';
import { ALERT_EVENTS, ALERT_KIND_NAMES, DELIVERIES } from '../alerts';
import { Id, Reference, Severity, StoredRecord } from './common';

export const AlertChoices = z.object({
  events: z.array(z.enum(ALERT_EVENTS)).max(50),
  minSeverity: Severity,
  delivery: z.enum(DELIVERIES),
});
export type AlertChoices = z.infer<typeof AlertChoices>;

export const InboxAlert = StoredRecord.extend({
  kind: z.enum(ALERT_KIND_NAMES),
  findingId: Id,
  finding: Reference,
  project: Reference,
  read: z.boolean(),
});
export type InboxAlert = z.infer<typeof InboxAlert>;

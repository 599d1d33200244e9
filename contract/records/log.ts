import { z } from 'zod';
import { t } from '../i18n';
import { defineRecords } from '../resource/records';
import { TEAM } from '../roles';
import { Id, Instant, Reference, ShortText, VersionedRecord } from '../schemas/common';

export const LOG_KINDS = ['action', 'start', 'stop'] as const;
export const LOG_MINUTES_AROUND = 15;

export const LogFields = z.object({
  at: Instant.overwrite((typed) => (Number.isNaN(Date.parse(typed)) ? typed : new Date(typed).toISOString())),
  source: ShortText.describe('The address that the tester worked from'),
  target: ShortText,
  command: z.string().max(20_000),
  summary: z.string().trim().max(2000),
  technique: z
    .string()
    .trim()
    .toUpperCase()
    .regex(/^(T\d{4}(\.\d{3})?)?$/, { error: () => t('Enter an ATT&CK technique’s id, such as T1110.003.') }),
  leftBehind: ShortText.describe('An account, file or change that must be removed again'),
  isCleanedUp: z.boolean(),
  isPrinted: z.boolean().describe('Whether a report’s timeline shows it'),
});
export type LogFields = z.infer<typeof LogFields>;

export const LogEntry = VersionedRecord.extend({
  ...LogFields.shape,
  kind: z.enum(LOG_KINDS),
  /** Why the authorization does not cover it. Empty if it does. */
  warning: z.string(),
  assessmentId: Id,
  userId: Id,
  user: Reference,
});
export type LogEntry = z.infer<typeof LogEntry>;

export const logRecords = defineRecords('logentries', {
  readers: TEAM,
  views: [LogEntry],
  under: ['assessments'],
  search: ['command', 'summary', 'target', 'source', 'technique', 'leftBehind'],
  filters: ['assessmentId', 'userId', 'kind'],
  namedFilters: {
    around: Instant.describe(`Within ${LOG_MINUTES_AROUND} minutes of this time`),
    only: z.enum(['outside', 'left-behind']),
  },
  sort: ['-at'],
  writes: { manager: LogFields, engineer: LogFields },
});

declare module '../api' {
  interface Declared {
    logRecords: typeof logRecords.calls;
  }
}

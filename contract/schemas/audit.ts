import { z } from 'zod';
import { Id, Reference, StoredRecord } from './common';

export const AuditEntry = StoredRecord.extend({
  sequence: z.int(),
  action: z.string(),
  actorId: Id.nullable(),
  actor: Reference.nullable(),
  recordId: Id.nullable(),
  /** What the entry's record is called today, or was called last. */
  about: z.string().nullable(),
  formerNames: z.array(z.string()),
  customerId: Id.nullable(),
  customer: Reference.nullable(),
  fields: z.array(z.string()),
  ip: z.string().nullable(),
});
export type AuditEntry = z.infer<typeof AuditEntry>;

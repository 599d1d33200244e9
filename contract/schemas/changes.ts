import { z } from 'zod';
import { THROUGH } from '../history';
import { Id, Reference, StoredRecord } from './common';

/** One field's old and new value, for people. A `secret` has none. */
export const DescribedField = z.object({
  name: z.string(),
  label: z.string(),
  kind: z.enum(['plain', 'instant', 'long', 'secret']),
  from: z.string(),
  to: z.string(),
});
export type DescribedField = z.infer<typeof DescribedField>;

export const Change = StoredRecord.extend({
  /** As in the audit log, whose entry has the same id. */
  action: z.string(),
  effect: z.enum(['created', 'changed', 'deleted']),
  recordId: Id.nullable(),
  /** What the record was called afterwards. */
  name: z.string(),
  user: Reference.nullable(),
  through: z.enum(THROUGH),
  byToken: z.boolean(),
  /** Shared by all that one call changed. */
  batchId: Id,
  batchSize: z.int(),
  isUndone: z.boolean(),
  fields: z.record(z.string(), z.object({ from: z.unknown(), to: z.unknown() })),
  described: z.array(DescribedField),
});
export type Change = z.infer<typeof Change>;

export const UndoResult = z.object({
  undone: z.int(),
  left: z.array(z.object({ recordId: Id.nullable(), name: z.string(), reason: z.string() })),
});
export type UndoResult = z.infer<typeof UndoResult>;

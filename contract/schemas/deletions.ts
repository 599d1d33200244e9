import { z } from 'zod';
import { CalendarDate, Instant, Reference, StoredRecord } from './common';

export const Deletion = StoredRecord.extend({
  name: z.string(),
  accountType: z.enum(['vendor', 'customer']),
  deletedBy: Reference.nullable(),
  purgeOn: CalendarDate,
});
export type Deletion = z.infer<typeof Deletion>;

export const KEPT_KINDS = ['authorization', 'statement-of-work'] as const;

/** Something that a customer signed, which the firm keeps after the customer is erased. */
export const KeptDocument = StoredRecord.extend({
  kind: z.enum(KEPT_KINDS),
  name: z.string(),
  customerName: z.string(),
  signerName: z.string(),
  signedAt: Instant,
  targets: z.string(),
  url: z.string(),
  /** The scan of one that was signed on paper. */
  paperUrl: z.string().nullable(),
});
export type KeptDocument = z.infer<typeof KeptDocument>;

/** What goes with a company: each noun in the singular, and how many. */
export const Holdings = z.record(z.string(), z.int());
export type Holdings = z.infer<typeof Holdings>;

import { z } from 'zod';
import { CalendarDate, Reference, StoredRecord } from './common';

export const Deletion = StoredRecord.extend({
  name: z.string(),
  accountType: z.enum(['vendor', 'customer']),
  deletedBy: Reference.nullable(),
  purgeOn: CalendarDate,
});
export type Deletion = z.infer<typeof Deletion>;

/** What goes with a company: each noun in the singular, and how many. */
export const Holdings = z.record(z.string(), z.int());
export type Holdings = z.infer<typeof Holdings>;

import { z } from 'zod';
import { StoredRecord } from './common';

export const Activity = StoredRecord.extend({
  event: z.string(),
  subject: z.string(),
  by: z.string(),
  /** The customer's details that were changed, where the reader may know by whom. */
  fields: z.array(z.string()),
});
export type Activity = z.infer<typeof Activity>;

import { z } from 'zod';
import { Id, Instant, LongText, Name, Reference, StoredRecord } from './common';

/** Never holds the secret itself. */
export const Credential = StoredRecord.extend({
  assessmentId: Id,
  label: z.string(),
  createdBy: Reference,
  views: z.array(z.object({ name: z.string(), at: Instant })),
});
export type Credential = z.infer<typeof Credential>;

export const NewCredential = z.object({ label: Name, secret: LongText.min(1) });
export type NewCredential = z.infer<typeof NewCredential>;

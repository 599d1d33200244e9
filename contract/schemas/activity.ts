import { z } from 'zod';
import { StoredRecord } from './common';

export const Activity = StoredRecord.extend({ event: z.string(), subject: z.string(), by: z.string() });
export type Activity = z.infer<typeof Activity>;

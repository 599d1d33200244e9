import { z } from 'zod';
import { Id } from './common';

export const FailedJob = z.object({
  id: Id,
  name: z.string(),
  /** The audited action that caused it. */
  action: z.string(),
  /** The name of that action's record. */
  about: z.string().nullable(),
  problem: z.string().nullable(),
  createdAt: z.string(),
  /** Null once the portal has stopped trying. */
  nextTryAt: z.string().nullable(),
});
export type FailedJob = z.infer<typeof FailedJob>;

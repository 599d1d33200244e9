import { z } from 'zod';
import { PasswordAgain } from './auth';
import { Id, Instant, Name } from './common';

export const TOKEN_ACCESS = ['read', 'full'] as const;

export const NewApiToken = z.object({
  name: Name,
  access: z.enum(TOKEN_ACCESS),
  days: z.int().min(1).max(365).default(90),
  password: PasswordAgain,
});
export type NewApiToken = z.infer<typeof NewApiToken>;

export const ApiToken = z.object({
  id: Id,
  name: z.string(),
  access: z.enum(TOKEN_ACCESS),
  /** Its last four characters. */
  ending: z.string(),
  createdAt: Instant,
  expiresAt: Instant,
  usedAt: Instant.nullable(),
});
export type ApiToken = z.infer<typeof ApiToken>;

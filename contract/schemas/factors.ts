import { z } from 'zod';
import { Id, Instant } from './common';

export const FACTOR_KINDS = ['app', 'passkey'] as const;

export const Factor = z.object({
  id: Id,
  kind: z.enum(FACTOR_KINDS),
  name: z.string(),
  host: z.string().nullable(),
  createdAt: Instant,
  usedAt: Instant.nullable(),
});
export type Factor = z.infer<typeof Factor>;

/** What WebAuthn takes or gives, in its own JSON form. */
export const WebAuthn = z.record(z.string(), z.unknown());
export type WebAuthn = z.infer<typeof WebAuthn>;

/** What a sensitive change would still ask of this sign-in. */
export const Confirmation = z.object({
  needsPassword: z.boolean(),
  needsCode: z.boolean(),
  hasPasskey: z.boolean(),
  hasProvider: z.boolean(),
});
export type Confirmation = z.infer<typeof Confirmation>;

export const SignInRules = z.object({
  requiresPasskey: z.boolean(),
  /** The company's active users who have none yet. */
  withoutPasskey: z.array(z.string()),
});
export type SignInRules = z.infer<typeof SignInRules>;

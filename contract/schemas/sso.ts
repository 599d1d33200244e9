import { z } from 'zod';
import { Code, LinkToken, TypedPassword } from './auth';
import { Id, ShortText } from './common';

const Choices = z.object({
  /** What the company's people type to reach their provider. */
  handle: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[a-z\d][a-z\d-]{1,39}$/, 'Use 2 to 40 letters, digits and hyphens, such as acme.'),
  issuer: ShortText.min(1),
  clientId: ShortText.min(1),
  isRequired: z.boolean().default(false),
  enforcesSecondFactor: z.boolean().default(false),
});

export const SsoChanges = Choices.extend({ clientSecret: ShortText.optional(), password: TypedPassword });
export type SsoChanges = z.infer<typeof SsoChanges>;

export const SsoSetup = z.object({
  provider: Choices.nullable(),
  callbackUrl: z.string(),
  users: z.array(z.object({ id: Id, name: z.string(), email: z.string(), isLinked: z.boolean() })),
});
export type SsoSetup = z.infer<typeof SsoSetup>;

/** A company's name for a plain sign-in; else an invitation, or a mailed link, that ties the provider's account to its user. */
export const SsoStart = z.object({
  company: ShortText.toLowerCase().optional(),
  invitation: LinkToken.optional(),
  link: LinkToken.optional(),
  /** From the authenticator that an invitee enrolls. */
  code: Code.optional(),
  next: z.string().max(1000).optional(),
});
export type SsoStart = z.infer<typeof SsoStart>;

export const SsoOutcome = z.object({
  /** The portal's second factor is still to come, at `auth/verify`. */
  needsCode: z.boolean(),
  codes: z.array(z.string()),
  next: z.string(),
});
export type SsoOutcome = z.infer<typeof SsoOutcome>;

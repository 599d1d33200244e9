import { z } from 'zod';
import { t } from '../i18n';
import { Code, LinkToken, PasswordAgain } from './auth';
import { Id, Instant, ShortText } from './common';

const Optional = ShortText.nullish().transform((text) => text ?? '');

export const SSO_PROTOCOLS = ['oidc', 'saml'] as const;

const Choices = z.object({
  /** What the company's people type to reach their provider. */
  handle: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[a-z\d][a-z\d-]{1,39}$/, { error: () => t('Use 2 to 40 letters, digits and hyphens, such as acme.') }),
  protocol: z.enum(SSO_PROTOCOLS).default('oidc'),
  issuer: Optional,
  clientId: Optional,
  /** For Google, whose issuer stands for everyone's accounts. */
  domain: Optional.transform((domain) => domain.toLowerCase()),
  isRequired: z.boolean().default(false),
  enforcesSecondFactor: z.boolean().default(false),
});

export const SsoChanges = Choices.extend({
  clientSecret: ShortText.nullish(),
  /** A SAML provider's own XML. Without it, what was read before stays. */
  metadata: z.string().trim().max(1_000_000).nullish(),
  /** For a roll-over: the present certificates stay good beside those in the metadata. */
  keepsCertificates: z.boolean().optional(),
  password: PasswordAgain,
});
export type SsoChanges = z.infer<typeof SsoChanges>;

export const SsoSetup = z.object({
  provider: Choices.extend({ issuer: z.string(), clientId: z.string(), domain: z.string() }).nullable(),
  certificates: z.array(z.object({ subject: z.string(), fingerprint: z.string(), expiresAt: Instant })),
  callbackUrl: z.string(),
  /** The portal as a SAML provider knows it. Its metadata is at `entityId`. */
  saml: z.object({ entityId: z.string(), replyUrl: z.string() }),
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
  /** For someone who is signed in: to confirm who they are, or as an admin to try the provider out. */
  purpose: z.enum(['confirm', 'test']).optional(),
});
export type SsoStart = z.infer<typeof SsoStart>;

export const SsoOutcome = z.object({
  /** The portal's second factor is still to come, at `auth/verify`. */
  needsCode: z.boolean(),
  codes: z.array(z.string()),
  next: z.string(),
  /** What to say in place of signing in, after a confirmation or a test. */
  notice: z.object({ title: z.string(), text: z.string() }).nullable(),
});
export type SsoOutcome = z.infer<typeof SsoOutcome>;

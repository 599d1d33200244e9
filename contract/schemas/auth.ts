import { z } from 'zod';
import { isTimeZone } from '../dates';
import { t } from '../i18n';
import { LIMITS } from '../limits';
import { MAIL_TOPICS } from '../mail-topics';
import { ACCOUNT_TYPES, ROLES } from '../roles';
import { CalendarDate, Currency, Email, Id, Language, Name, ShortText } from './common';
import { Company, CompanyDetails } from './company';
import { WebAuthn } from './factors';

const TypedPassword = z.string().min(1).max(LIMITS.passwordMaxCharacters);
export const PasswordAgain = z.string().max(LIMITS.passwordMaxCharacters).nullish();
export const NewPassword = z.string().min(LIMITS.passwordMinCharacters).max(LIMITS.passwordMaxCharacters);
export const LinkToken = z.string().min(1).max(200);
export const Code = z.string().min(1).max(40);

export const TimeZone = z
  .string()
  .max(100)
  .refine(isTimeZone, { error: () => t('Enter a time zone, such as Europe/London.') });
export const THEMES = ['system', 'light', 'dark'] as const;
export const Theme = z.enum(THEMES);

export const WithToken = z.object({ token: LinkToken });
export const SignUpBody = z.object({ name: Name, email: Email, companyName: Name });
export type SignUpBody = z.infer<typeof SignUpBody>;
export const ResetBody = WithToken.extend({ password: NewPassword, code: Code.optional() });
export type ResetBody = z.infer<typeof ResetBody>;

export const ResetDetails = z.object({
  email: z.string(),
  /** The TOTP key to enrol, for someone whose authenticator was reset. */
  secret: z.string().optional(),
  otpauthUrl: z.string().optional(),
});
export type ResetDetails = z.infer<typeof ResetDetails>;

const CustomerDetails = CompanyDetails.extend({ name: Name, industry: ShortText });
export const InvitedCustomer = CustomerDetails.extend({ id: Id });
export type InvitedCustomer = z.infer<typeof InvitedCustomer>;
export const CustomerDetailsBody = CustomerDetails.partial().extend(WithToken.shape);

export const LoginBody = z.object({ email: Email, password: TypedPassword });
export const ActivateBody = z.object({
  token: LinkToken,
  password: NewPassword.optional(),
  code: Code.optional(),
  /** In place of the code. */
  passkey: WebAuthn.optional(),
});
export type ActivateBody = z.infer<typeof ActivateBody>;

export const SetupBody = z.object({
  token: LinkToken,
  firmName: Name,
  name: Name,
  email: Email,
  timeZone: TimeZone.default('UTC'),
  currency: Currency.default('USD'),
});
export type SetupBody = z.infer<typeof SetupBody>;

export const ActivationDetails = z.object({
  email: z.string(),
  name: z.string(),
  companyName: z.string(),
  invitedBy: z.string().nullable(),
  /** They have a sign-in but no company left to sign in to, so they give its password and code here. */
  needsCredentials: z.boolean(),
  requiresPasskey: z.boolean(),
  /** The company whose details they complete, as its first admin. */
  customer: InvitedCustomer.optional(),
  industries: z.array(z.string()),
  /** Present when the company has single sign-on. */
  sso: z.object({ handle: z.string(), isRequired: z.boolean(), enforcesSecondFactor: z.boolean() }).optional(),
  /** The TOTP key to enrol. Absent for someone who already has a sign-in. */
  secret: z.string().optional(),
  otpauthUrl: z.string().optional(),
});
export type ActivationDetails = z.infer<typeof ActivationDetails>;

export const Session = z.object({
  /** The one that the firm writes its own words in. */
  firmLanguage: Language,
  profile: z.object({
    id: Id,
    name: z.string(),
    email: z.string(),
    /** The address to which a link has been mailed, but which is not confirmed yet. */
    pendingEmail: z.string().nullable(),
    pictureUrl: z.string().nullable(),
    /** Null follows the device. */
    timeZone: z.string().nullable(),
    /** Null follows the browser. */
    language: Language.nullable(),
    theme: Theme,
    mutedMail: z.array(z.enum(MAIL_TOPICS)),
    recoveryCodesLeft: z.int(),
  }),
  user: z.object({
    id: Id,
    name: z.string(),
    accountType: z.enum(ACCOUNT_TYPES),
    roles: z.array(z.enum(ROLES)),
    confirmed: z.boolean(),
    seesCosts: z.boolean(),
  }),
  company: Company,
  /** Every company that this person can act for. */
  memberships: z.array(z.object({ userId: Id, company: Company })),
  /** Links to other sites for the menu. Each is a hand-over, which `call` begins. */
  appLinks: z.array(z.object({ label: z.string(), call: z.string() })),
  /** Seals the text that this user has typed and not sent, in their browser's storage. An API token gets none. */
  draftKey: z.string().nullable(),
  /** Until the sign-in ends if nothing is done, and until it ends whatever is done. */
  timeLeft: z.object({ idleMs: z.number(), lifetimeMs: z.number() }),
  firm: z.object({
    name: z.string(),
    today: CalendarDate,
    currency: z.string(),
    demo: z.boolean(),
    sendsMail: z.boolean(),
  }),
});
export type Session = z.infer<typeof Session>;

export const DemoAccount = z.object({
  key: z.string(),
  email: z.string(),
  password: z.string(),
  name: z.string(),
  companyName: z.string(),
  roles: z.array(z.enum(ROLES)),
});
export type DemoAccount = z.infer<typeof DemoAccount>;

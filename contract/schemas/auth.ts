import { z } from 'zod';
import { isTimeZone } from '../dates';
import { LIMITS } from '../limits';
import { ACCOUNT_TYPES, ROLES } from '../roles';
import { CalendarDate, Currency, Email, Id, Name } from './common';
import { Company } from './company';

export const TypedPassword = z.string().min(1).max(LIMITS.passwordMaxCharacters);
export const NewPassword = z.string().min(LIMITS.passwordMinCharacters).max(LIMITS.passwordMaxCharacters);
export const LinkToken = z.string().min(1).max(200);
export const Code = z.string().min(1).max(40);

export const LoginBody = z.object({ email: Email, password: TypedPassword });
export const ActivateBody = z.object({ token: LinkToken, password: NewPassword.optional(), code: Code.optional() });
export type ActivateBody = z.infer<typeof ActivateBody>;

export const SetupBody = z.object({
  token: LinkToken,
  firmName: Name,
  name: Name,
  email: Email,
  timeZone: z.string().refine(isTimeZone, 'Enter a time zone, such as Europe/London.').default('UTC'),
  currency: Currency.default('USD'),
});
export type SetupBody = z.infer<typeof SetupBody>;

export const ActivationDetails = z.object({
  email: z.string(),
  name: z.string(),
  companyName: z.string(),
  invitedBy: z.string().nullable(),
  /** The TOTP key to enrol. Absent for someone who already has a sign-in. */
  secret: z.string().optional(),
  otpauthUrl: z.string().optional(),
});
export type ActivationDetails = z.infer<typeof ActivationDetails>;

export const Session = z.object({
  profile: z.object({ id: Id, name: z.string(), email: z.string() }),
  user: z.object({
    id: Id,
    name: z.string(),
    accountType: z.enum(ACCOUNT_TYPES),
    roles: z.array(z.enum(ROLES)),
    confirmed: z.boolean(),
  }),
  company: Company,
  firm: z.object({ name: z.string(), today: CalendarDate, currency: z.string(), demo: z.boolean() }),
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

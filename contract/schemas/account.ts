import { z } from 'zod';
import { MAIL_TOPICS } from '../mail-topics';
import { Code, NewPassword, PasswordAgain, Theme, TimeZone } from './auth';
import { Email, Id, Instant, Language, Name } from './common';

export const ProfileChanges = z
  .strictObject({
    name: Name,
    timeZone: TimeZone.nullable(),
    language: Language.nullable(),
    theme: Theme,
    mutedMail: z.array(z.enum(MAIL_TOPICS)),
  })
  .partial();
export type ProfileChanges = z.infer<typeof ProfileChanges>;

/** A sensitive change asks for the password again, unless a passkey or the company's provider has just confirmed the caller. */
export const WithPassword = z.object({ password: PasswordAgain });
export const PasswordChange = z.object({ currentPassword: PasswordAgain, newPassword: NewPassword });
export const AddressChange = WithPassword.extend({ email: Email });
export const SecondFactorChange = WithPassword.extend({
  code: Code,
  /** With a name, the app is added beside the others. Without, it replaces every app. */
  name: Name.optional(),
});

export const Device = z.object({
  id: Id,
  createdAt: Instant,
  lastActiveAt: Instant,
  /** Such as "Firefox on Linux". */
  device: z.string(),
  ip: z.string().nullable(),
  isCurrent: z.boolean(),
});
export type Device = z.infer<typeof Device>;

export const DeviceLocation = z.object({ sessionId: Id, ip: z.string().nullable(), place: z.string().nullable() });
export type DeviceLocation = z.infer<typeof DeviceLocation>;

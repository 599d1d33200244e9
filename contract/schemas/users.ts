import { z } from 'zod';
import { t } from '../i18n';
import { USER_STATUSES } from '../lifecycles/users';
import { ACCOUNT_TYPES, ROLES } from '../roles';
import { CalendarDate, Email, Id, Instant, Name, Reference, Version, VersionedRecord } from './common';

export const User = VersionedRecord.extend({
  name: z.string(),
  email: z.string(),
  pictureUrl: z.string().nullable(),
  accountType: z.enum(ACCOUNT_TYPES),
  roles: z.array(z.enum(ROLES)),
  status: z.enum(USER_STATUSES),
  /** They said “this wasn’t me”, and have not reset their password yet. */
  isLockedDown: z.boolean(),
  confirmed: z.boolean(),
  vendorId: Id.nullable(),
  customerId: Id.nullable(),
  company: Reference,
  invitedById: Id.nullable(),
  invitedBy: Reference.nullable(),
  endsOn: CalendarDate.nullable(),
  lastSignInAt: Instant.nullable(),
});
export type User = z.infer<typeof User>;

export const Invitation = z.object({
  email: Email,
  name: Name,
  roles: z.array(z.enum(ROLES)).min(1, { error: () => t('Choose at least one role.') }),
  projectIds: z.array(Id).max(1000).optional(),
  /** The first day without access. */
  endsOn: CalendarDate.nullable().optional(),
});
export type Invitation = z.infer<typeof Invitation>;

export const UserChanges = z.strictObject({ ...Invitation.omit({ email: true }).shape, version: Version }).partial();
export type UserChanges = z.infer<typeof UserChanges>;

/** Who takes over a leaver's open work. Without them it is left unassigned. */
export const Removal = z.object({ engineerId: Id.nullish(), proofreaderId: Id.nullish() });
export type Removal = z.infer<typeof Removal>;

export const OpenWorkCount = z.object({
  noun: z.string(),
  count: z.int(),
  goesTo: z.enum(['engineer', 'proofreader']),
});
export type OpenWorkCount = z.infer<typeof OpenWorkCount>;

import { z } from 'zod';
import { USER_STATUSES } from '../lifecycles/users';
import { ACCOUNT_TYPES, ROLES } from '../roles';
import { CalendarDate, Email, Id, Instant, Name, Reference, VersionedRecord } from './common';

export const User = VersionedRecord.extend({
  name: z.string(),
  email: z.string(),
  accountType: z.enum(ACCOUNT_TYPES),
  roles: z.array(z.enum(ROLES)),
  status: z.enum(USER_STATUSES),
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
  roles: z.array(z.enum(ROLES)).min(1, 'Choose at least one role.'),
  projectIds: z.array(Id).max(1000).optional(),
});
export type Invitation = z.infer<typeof Invitation>;

import { z } from 'zod';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { userRecords } from '../records/users';
import { ROLES } from '../roles';
import { Id, Reference } from '../schemas/common';
import { IMPORT_CALL } from '../schemas/lists';
import { Invitation, OpenWorkCount, Removal, UserChanges } from '../schemas/users';

export const userCalls = defineCalls({
  'POST /users': {
    summary: "Invite someone into the caller's own company",
    body: Invitation,
    reply: userRecords.reply,
  },
  'POST /customers/:id/users': { summary: "Invite a customer's user", body: Invitation, reply: userRecords.reply },
  'POST /vendors/:id/users': { summary: "Invite a partner's user", body: Invitation, reply: userRecords.reply },
  'POST /users/:id': {
    summary: "Change a user's name, roles, end date or projects",
    body: UserChanges,
    reply: userRecords.reply,
  },
  'POST /users/:id/lock': { summary: 'Lock a user out', reply: userRecords.reply },
  'POST /users/:id/unlock': { summary: 'Let a locked user in again', reply: userRecords.reply },
  'POST /users/import': {
    summary: 'Preview or import users from CSV or XLSX, as invitations. With companyId, into that partner or customer',
    ...IMPORT_CALL,
  },
  'POST /users/resend': {
    summary: 'Mail several invitations again. Users who are past theirs are skipped',
    body: z.object({ ids: z.array(Id).min(1).max(LIMITS.listRows) }),
    reply: { count: z.int() },
  },
  'POST /users/:id/resend': { summary: 'Mail a new invitation', reply: userRecords.reply },
  'POST /users/:id/mfa/reset': { summary: "Reset a user's authenticator", reply: userRecords.reply },
  'GET /users/:id/projectAccess': {
    summary: "The projects granted to a customer's user, or whose team an engineer is on",
    reply: { projects: z.array(Reference) },
  },
  'GET /users/:id/work': {
    summary: 'The open work that a member of staff would leave',
    reply: { work: z.array(OpenWorkCount) },
  },
  'DELETE /users/:id': { summary: 'Remove a user, or revoke an invitation', body: Removal, reply: {} },
  'GET /users/roles': {
    summary: "The roles of the caller's kind of company",
    reply: { roles: z.array(z.enum(ROLES)) },
  },
  'GET /users/:id/picture': { summary: "A user's picture", reply: 'raw' },
  'POST /users/:id/confirm': { summary: 'Confirm a user whom a seller invited', reply: userRecords.reply },
});

declare module '../api' {
  interface Declared {
    userCalls: typeof userCalls;
  }
}

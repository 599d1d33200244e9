import { z } from 'zod';
import { ResetBody, ResetDetails, WithToken } from '@contract/schemas/auth';
import { Email } from '@contract/schemas/common';
import { command, post, type Route } from '../../platform/http/route';
import { confirmAddress } from './credentials';
import { askForReset, describeReset, lockDown, resetPassword } from './recovery';

const withLink = { roles: 'anyone', body: WithToken, reply: {} } as const;

export const recoveryRoutes: Route[] = [
  command(
    '/auth/forgot',
    { summary: 'Ask for a reset link', roles: 'anyone', body: z.object({ email: Email }), reply: {} },
    ({ work, body }) => askForReset(work, body.email).then(() => ({})),
  ),
  post(
    '/auth/reset/start',
    { ...withLink, summary: 'Look at a reset link', reply: { details: ResetDetails } },
    async ({ context, body }) => ({ details: await describeReset(context, body.token) }),
  ),
  post(
    '/auth/reset',
    { summary: 'Choose a new password', roles: 'anyone', body: ResetBody, reply: { codes: z.array(z.string()) } },
    async ({ context, body, ...exchange }) => ({ codes: await resetPassword(context, exchange, body) }),
  ),
  command('/auth/lockdown', { ...withLink, summary: 'End every sign-in and lock the account' }, ({ work, body }) =>
    lockDown(work, body.token).then(() => ({})),
  ),
  command('/auth/address', { ...withLink, summary: 'Confirm a new email address' }, ({ work, body }) =>
    confirmAddress(work, body.token).then(() => ({})),
  ),
];

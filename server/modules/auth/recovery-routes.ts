import { authCalls } from '@contract/calls/auth';
import { command, post, type Route } from '../../platform/http/route';
import { confirmAddress } from './credentials';
import { openLink } from './links';
import { askForReset, describeReset, lockDown, resetPassword } from './recovery';

const withLink = { roles: 'anyone' } as const;

export const recoveryRoutes: Route[] = [
  command(authCalls['POST /auth/forgot'], { roles: 'anyone' }, ({ work, body }) =>
    askForReset(work, body.email).then(() => ({})),
  ),
  post(authCalls['POST /auth/reset/start'], { ...withLink }, async ({ context, body }) => ({
    details: await describeReset(context, body.token),
  })),
  post(authCalls['POST /auth/reset'], { roles: 'anyone' }, async ({ context, body, ...exchange }) => ({
    codes: await resetPassword(context, exchange, body),
  })),
  post(authCalls['POST /auth/link'], withLink, ({ context, body }) =>
    openLink(context, body.kind, body.token).then(() => ({})),
  ),
  command(authCalls['POST /auth/lockdown'], { ...withLink }, ({ work, body }) =>
    lockDown(work, body.token).then(() => ({})),
  ),
  command(authCalls['POST /auth/address'], { ...withLink }, ({ work, body }) =>
    confirmAddress(work, body.token).then(() => ({})),
  ),
];

import { z } from 'zod';
import { defineCalls } from '../call';
import {
  AddressChange,
  Device,
  DeviceLocation,
  PasswordChange,
  ProfileChanges,
  SecondFactorChange,
  WithPassword,
} from '../schemas/account';
import { ApiToken, NewApiToken } from '../schemas/api-tokens';
import { Session } from '../schemas/auth';
import { Id } from '../schemas/common';

export const accountCalls = defineCalls({
  'POST /users/me': { summary: 'Change the own name and preferences', body: ProfileChanges, reply: Session.shape },
  'DELETE /users/me': { summary: 'Delete the own account', body: WithPassword, reply: {} },
  'POST /users/me/password': {
    summary: 'Change the password, and end other sign-ins',
    body: PasswordChange,
    reply: {},
  },
  'POST /users/me/email': { summary: 'Mail a link to a new address', body: AddressChange, reply: {} },
  'GET /users/me/mfa': {
    summary: 'A new, pending authenticator key',
    reply: { secret: z.string(), otpauthUrl: z.string() },
  },
  'POST /users/me/mfa': {
    summary: 'Change to the pending authenticator key',
    body: SecondFactorChange,
    reply: { codes: z.array(z.string()) },
  },
  'POST /users/me/mfa/codes': {
    summary: 'Replace the recovery codes',
    body: WithPassword,
    reply: { codes: z.array(z.string()) },
  },
  'GET /users/me/sessions': { summary: 'The devices that are signed in', reply: { sessions: z.array(Device) } },
  'GET /users/me/sessions/locations': {
    summary: 'Where those devices are',
    reply: { locations: z.array(DeviceLocation) },
  },
  'DELETE /users/me/sessions/:id': { summary: 'Sign one device out', reply: {} },
  'GET /users/me/tokens': { summary: 'The own API tokens', reply: { tokens: z.array(ApiToken) } },
  'POST /users/me/tokens': {
    summary: 'Make an API token. It is in this reply only.',
    body: NewApiToken,
    reply: { apiToken: ApiToken, token: z.string() },
  },
  'DELETE /users/me/tokens/:id': { summary: 'Revoke an API token', reply: {} },
  'POST /users/me/switch': { summary: 'Act for another company', body: z.object({ userId: Id }), reply: Session.shape },
  'GET /users/me/picture': { summary: 'The own picture', reply: 'raw' },
  'POST /users/me/picture': { summary: 'Set the own picture', form: z.object({ file: z.file() }), reply: {} },
  'DELETE /users/me/picture': { summary: 'Remove the own picture', reply: {} },
});

declare module '../api' {
  interface Declared {
    accountCalls: typeof accountCalls;
  }
}

import { z } from 'zod';
import { defineCalls } from '../call';
import { WithPassword } from '../schemas/account';
import { Code, LinkToken } from '../schemas/auth';
import { Name } from '../schemas/common';
import { Confirmation, Factor, SignInRules, WebAuthn } from '../schemas/factors';

export const factorCalls = defineCalls({
  'POST /auth/passkey/start': { summary: 'A challenge for a passkey', reply: { options: WebAuthn } },
  'POST /auth/passkey': { summary: 'Sign in with a passkey alone', body: z.object({ passkey: WebAuthn }), reply: {} },
  'POST /auth/passkey/new': {
    summary: 'What making a passkey takes: for an invitee, else for whoever is signed in or has just given their code',
    body: z.object({ invitation: LinkToken.optional() }),
    reply: { options: WebAuthn },
  },
  'POST /auth/passkey/enrol': {
    summary: 'After the code, add the passkey that the company requires, and sign in',
    body: z.object({ passkey: WebAuthn }),
    reply: {},
  },
  'GET /users/me/factors': { summary: 'The own authenticator apps and passkeys', reply: { factors: z.array(Factor) } },
  'POST /users/me/passkeys': {
    summary: 'Add a passkey',
    body: WithPassword.extend({ name: Name, passkey: WebAuthn }),
    reply: {},
  },
  'DELETE /users/me/factors/:id': { summary: 'Remove an app or a passkey', body: WithPassword, reply: {} },
  'GET /users/me/confirmation': { summary: 'What a sensitive change would ask for now', reply: Confirmation.shape },
  'POST /users/me/confirmation': {
    summary: 'Give a code or a passkey, before a sensitive change',
    body: z.object({ code: Code, passkey: WebAuthn }).partial(),
    reply: Confirmation.shape,
  },
  'GET /company/signin': { summary: 'What the company asks of its people’s sign-ins', reply: SignInRules.shape },
  'POST /company/signin': {
    summary: 'Require passkeys, or stop',
    body: WithPassword.extend({ requiresPasskey: z.boolean() }),
    reply: SignInRules.shape,
  },
  'POST /company/signout': {
    summary:
      'End every sign-in to the company but the caller’s. With `everyone`, the firm’s admin ends all on the portal',
    body: WithPassword.extend({ everyone: z.boolean().optional() }),
    reply: { count: z.int() },
  },
});

declare module '../api' {
  interface Declared {
    factorCalls: typeof factorCalls;
  }
}

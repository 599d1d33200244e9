import { z } from 'zod';
import { defineCalls } from '../call';
import {
  ActivateBody,
  ActivationDetails,
  Code,
  CustomerDetailsBody,
  InvitedCustomer,
  LoginBody,
  ResetBody,
  ResetDetails,
  Session,
  SetupBody,
  SignUpBody,
  WithToken,
} from '../schemas/auth';
import { Email } from '../schemas/common';

export const authCalls = defineCalls({
  'POST /auth/setup': {
    summary: 'Name the firm and its first admin, with the link that the server printed',
    body: SetupBody,
    reply: { token: z.string() },
  },
  'POST /auth/signup': { summary: 'Sign a company up, where the firm allows it', body: SignUpBody, reply: {} },
  'POST /auth/activate/customer': {
    summary: "Complete a company's details, as its first admin",
    body: CustomerDetailsBody,
    reply: { customer: InvitedCustomer },
  },
  'POST /auth/forgot': { summary: 'Ask for a reset link', body: z.object({ email: Email }), reply: {} },
  'POST /auth/reset/start': { summary: 'Look at a reset link', body: WithToken, reply: { details: ResetDetails } },
  'POST /auth/reset': { summary: 'Choose a new password', body: ResetBody, reply: { codes: z.array(z.string()) } },
  'POST /auth/link': {
    summary: 'Learn whether a link still works',
    body: WithToken.extend({ kind: z.enum(['setup', 'lockdown', 'address', 'sso']) }),
    reply: {},
  },
  'POST /auth/lockdown': { summary: 'End every sign-in and lock the account', body: WithToken, reply: {} },
  'POST /auth/address': { summary: 'Confirm a new email address', body: WithToken, reply: {} },
  'POST /auth/login': {
    summary: 'Give the password, for a cookie that is good only for auth/verify',
    body: LoginBody,
    reply: {},
  },
  'POST /auth/verify': {
    summary: 'Give the verification code, for the signed-in cookie',
    body: z.object({ code: Code }),
    /** Set when the company requires a passkey: `auth/passkey/enrol` then completes the sign-in. */
    reply: { needsPasskey: z.boolean() },
  },
  'POST /auth/logout': { summary: 'Sign out', reply: {} },
  'POST /auth/activate/start': {
    summary: 'Look at an invitation',
    body: WithToken,
    reply: { details: ActivationDetails },
  },
  'POST /auth/activate': {
    summary: 'Accept an invitation and sign in',
    body: ActivateBody,
    reply: { codes: z.array(z.string()) },
  },
  'POST /auth/activate/renew': { summary: 'Have an expired invitation mailed again', body: WithToken, reply: {} },
  'GET /app/session': { summary: 'Who is signed in', reply: Session.shape },
  'POST /app/session': { summary: 'Renew the sign-in', reply: Session.shape },
});

declare module '../api' {
  interface Declared {
    authCalls: typeof authCalls;
  }
}

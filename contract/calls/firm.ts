import { z } from 'zod';
import { defineCalls } from '../call';
import { changesTo, Id } from '../schemas/common';
import { Branding } from '../schemas/company';
import { FirmSettings, MailSetup } from '../schemas/firm';
import { FailedJob } from '../schemas/jobs';

export const Names = z.array(z.string());

/** Without the defaults, which would overwrite every setting that a call leaves out. */
const SettingsChanges = changesTo(FirmSettings.shape);

export const firmCalls = defineCalls({
  'GET /health': { summary: 'Whether the portal is ready', reply: {} },
  'GET /branding': {
    summary: "The branding that the caller sees; signed out, the firm's or that of the partner in `brand`",
    query: z.object({ brand: Id.optional().catch(undefined) }),
    reply: { branding: Branding, demo: z.boolean(), selfSignUp: z.boolean() },
  },
  'GET /industries': {
    summary: "The industries that a customer can be in, and any others that the caller's customers have",
    reply: { industries: Names, unlisted: Names },
  },
  'GET /findings/categories': { summary: 'The categories of findings', reply: { categories: Names } },
  'GET /jobs': {
    summary: 'The oldest background jobs whose last try failed',
    reply: { count: z.int(), jobs: z.array(FailedJob) },
  },
  'POST /jobs/:id/retry': { summary: 'Try a failed job again now', reply: {} },
  'DELETE /jobs/:id': { summary: 'Discard a job that was given up', reply: {} },
  'POST /jobs/retry': { summary: 'Try every failed job again now', reply: { count: z.int() } },
  'GET /settings': {
    summary: "The firm's settings",
    reply: { settings: FirmSettings.extend({ version: z.int() }), mail: MailSetup },
  },
  'POST /settings': {
    summary: 'Change some of the settings',
    body: SettingsChanges,
    reply: { settings: FirmSettings.extend({ version: z.int() }), mail: MailSetup },
  },
  'POST /settings/mail/test': { summary: 'Send the caller a test mail', reply: { to: z.string() } },
});

declare module '../api' {
  interface Declared {
    firmCalls: typeof firmCalls;
  }
}

import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { Version } from '@contract/schemas/common';
import { FirmSettings, MailSetup } from '@contract/schemas/firm';
import { brandingFor, loadFirm } from '../../access/firm';
import type { Context } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import { ApiError, messageOf } from '../../platform/errors';
import { command, post, read, type Route } from '../../platform/http/route';
import { senderAddress } from '../../platform/mail/mailer';
import { people } from '../../schema/users';
import { changeFirm } from './firm';

/** Without the defaults, which would overwrite every setting that a call leaves out. */
const SettingsChanges = z.strictObject({
  ...Object.fromEntries(Object.entries(FirmSettings.shape).map(([name, type]) => [name, type.unwrap().optional()])),
  version: Version,
});

const reply = { settings: FirmSettings.extend({ version: z.int() }), mail: MailSetup };

async function showSettings({ db, runtime: { config } }: Context): Promise<z.input<z.ZodObject<typeof reply>>> {
  const { settings, version } = await loadFirm(db);
  const server = config.smtpUrl ? new URL(config.smtpUrl).host : null;
  return { settings: { ...settings, version }, mail: { server, from: senderAddress(config) } };
}

/** Sent at once rather than by a job, so that the admin sees the mail server's answer. */
async function sendTestMail({ db, actor, runtime }: Context): Promise<string> {
  const { email } = theRow(await db.select().from(people).where(eq(people.id, actor.personId)));
  const branding = await brandingFor(db, {});
  const paragraphs = ['This mail shows that the portal can reach you.'];
  await runtime.mailer.send({ to: email, branding, subject: 'Test mail', paragraphs }).catch((error: unknown) => {
    throw new ApiError(409, 'mail-failed', `The mail could not be sent: ${messageOf(error)}`);
  });
  return email;
}

export const settingsRoutes: Route[] = [
  read('/settings', { summary: "The firm's settings", roles: ['admin'], reply }, ({ context }) =>
    showSettings(context),
  ),
  command(
    '/settings',
    { summary: 'Change some of the settings', roles: ['admin'], body: SettingsChanges, reply },
    async ({ work, body: { version, ...changes } }) => {
      await changeFirm(work, version, ({ settings }) => ({ settings: { ...settings, ...changes } }));
      await work.record('settings.changed', await loadFirm(work.db), Object.keys(changes));
      return showSettings(work);
    },
  ),
  post(
    '/settings/mail/test',
    { summary: 'Send the caller a test mail', roles: ['admin'], reply: { to: z.string() } },
    async ({ context }) => ({ to: await sendTestMail(context) }),
  ),
];

import { eq } from 'drizzle-orm';
import type { ReplyOf } from '@contract/api';
import { firmCalls } from '@contract/calls/firm';
import { t } from '@contract/i18n';
import { brandingFor, loadFirm } from '../../access/firm';
import type { Context } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import { ApiError, messageOf } from '../../platform/errors';
import { requireHolidayRegion } from '../../platform/holidays';
import { command, post, read, type Route } from '../../platform/http/route';
import { HAS_FAILED, unfinishedJobs } from '../../platform/jobs/store';
import { unsentMail } from '../../platform/leftovers';
import { sendMail } from '../../platform/mail/mailer';
import { compose, senderAddress } from '../../platform/mail/message';
import { people } from '../../schema/users';
import { changeFirm } from './firm';

async function showSettings({ db, runtime: { config } }: Context): Promise<ReplyOf<'GET /settings'>> {
  const { settings, version } = await loadFirm(db);
  const server = config.smtpUrl ? new URL(config.smtpUrl).host : null;
  const failed = (await unfinishedJobs(db, HAS_FAILED)).filter(({ payload }) => payload.job === sendMail.name).length;
  return {
    settings: { ...settings, version },
    mail: { server, failed, from: senderAddress(config), unsent: (await unsentMail(config)).length },
  };
}

/** Sent at once rather than by a job, so that the admin sees the mail server's answer. */
async function sendTestMail({ db, actor, runtime }: Context): Promise<string> {
  const { email } = theRow(await db.select().from(people).where(eq(people.id, actor.personId)));
  const branding = await brandingFor(db, {});
  const paragraphs = [t('This mail shows that the portal can reach you.')];
  await runtime.mailer
    .handOver(compose(runtime.config, { to: email, branding, subject: t('Test mail'), paragraphs }))
    .catch((error: unknown) => {
      throw new ApiError(409, 'mail-failed', t('The mail could not be sent: {reason}', { reason: messageOf(error) }));
    });
  return email;
}

export const settingsRoutes: Route[] = [
  read(firmCalls['GET /settings'], { roles: ['admin'] }, ({ context }) => showSettings(context)),
  command(
    firmCalls['POST /settings'],
    { roles: ['admin'], isSettings: true },
    async ({ work, body: { version, ...changes } }) => {
      await requireHolidayRegion('holidayRegion', changes.holidayRegion);
      await changeFirm(work, version, ({ settings }) => ({ settings: { ...settings, ...changes } }));
      await work.record('settings.changed', await loadFirm(work.db), Object.keys(changes));
      return showSettings(work);
    },
  ),
  post(firmCalls['POST /settings/mail/test'], { roles: ['admin'] }, async ({ context }) => ({
    to: await sendTestMail(context),
  })),
];

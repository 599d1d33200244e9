import { authCalls } from '@contract/calls/auth';
import { DAY_MS } from '@contract/constants';
import { t } from '@contract/i18n';
import { SOURCE_LANGUAGE } from '@contract/languages';
import { SetupBody } from '@contract/schemas/auth';
import { issueInvitation, issueLink, spendLink } from '../../modules/auth';
import { seedCatalog } from '../../modules/catalog';
import { seedChecklists } from '../../modules/checklists';
import { seedClauses } from '../../modules/clauses';
import { createFirm, describeFirm } from '../../modules/firm';
import { seedTemplates } from '../../modules/templates';
import { addUser, hasAdmin, THE_FIRM, withdrawStaffInvitations } from '../../modules/users';
import { createHouseVendor } from '../../modules/vendors';
import { systemActor } from '../../platform/actor';
import { workAs, type Context, type Work } from '../../platform/context';
import { conflict } from '../../platform/errors';
import { command } from '../../platform/http/route';
import { inLanguage } from '../../platform/language';
import type { Module } from '../../platform/module';

/** What an empty database needs before anyone can sign in. */
export async function foundFirm(work: Work, values: { name: string; isDemo: boolean }): Promise<void> {
  await createFirm(work, values);
  await createHouseVendor(work);
}

/** The address at which the first admin is made, or nothing once there is one. */
export async function setupLink(context: Context): Promise<string | undefined> {
  if (await hasAdmin(context, THE_FIRM)) return undefined;
  const token = await context.transact((work) => issueLink(work, 'setup', DAY_MS));
  return `${context.runtime.config.publicUrl}/auth/setup#token=${token}`;
}

/** Names the firm and returns the token of its first admin's invitation. */
async function setUp(visit: Work, { token, firmName, name, email, timeZone, currency }: SetupBody): Promise<string> {
  await spendLink(visit, 'setup', token);
  if (await hasAdmin(visit, THE_FIRM)) throw conflict(t('This portal has been set up. Sign in instead.'));
  const work = workAs(visit, systemActor(visit.actor.today));
  await describeFirm(work, { name: firmName, timeZone, currency });
  // The shipped translations are found by these texts in English.
  await inLanguage(SOURCE_LANGUAGE, async () => {
    await seedChecklists(work);
    await seedCatalog(work, currency);
    await seedClauses(work);
    await seedTemplates(work);
  });
  // An earlier set-up may have been left before its admin chose a password.
  await withdrawStaffInvitations(work);
  const admin = await addUser(work, THE_FIRM, { name, email, roles: ['admin'] }, 'created');
  return issueInvitation(work, admin.id);
}

export const setUpFlow: Module = {
  routes: [
    command(
      authCalls['POST /auth/setup'],
      {
        roles: 'anyone',
      },
      async ({ work, body }) => ({ token: await setUp(work, body) }),
    ),
  ],
};

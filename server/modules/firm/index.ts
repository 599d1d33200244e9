import { notInArray, sql } from 'drizzle-orm';
import { firmCalls } from '@contract/calls/firm';
import { ROLES } from '@contract/roles';
import { customerScope } from '../../access/companies';
import { brandingFor, loadFirm } from '../../access/firm';
import { employerOf } from '../../access/users';
import { userIdOf } from '../../platform/actor';
import { allOf } from '../../platform/database/sql';
import { read } from '../../platform/http/route';
import { eraseOldMails, sendMail } from '../../platform/mail/mailer';
import type { Module } from '../../platform/module';
import { listRoute } from '../../platform/resource/routes';
import { customers } from '../../schema/companies';
import { auditResource } from './audit-log';
import { jobRoutes } from './jobs';
import { emptyOutboxOnPurge, pruneDataFolder } from './pruning';
import { settingsRoutes } from './settings';

export { changeFirm, createFirm, describeFirm, requireOwnData } from './firm';

export default {
  routes: [
    ...settingsRoutes,
    ...jobRoutes,
    listRoute(auditResource),
    read(firmCalls['GET /health'], { roles: 'anyone' }, async ({ context }) => {
      await context.db.execute(sql`select 1`);
      return {};
    }),
    read(
      firmCalls['GET /branding'],
      {
        roles: 'anyone',
      },
      async ({ context: { db, actor, runtime }, query, request: { partnerId } }) => ({
        branding: await brandingFor(db, userIdOf(actor) ? employerOf(actor) : { vendorId: partnerId ?? query.brand }),
        demo: runtime.config.demo,
        selfSignUp: !partnerId && (await loadFirm(db)).settings.selfSignUp,
      }),
    ),
    read(
      firmCalls['GET /industries'],
      {
        roles: ROLES,
      },
      async ({ context: { db, actor } }) => {
        const { industries } = (await loadFirm(db)).settings;
        const { industry } = customers;
        const others = await db
          .selectDistinct({ industry })
          .from(customers)
          .where(allOf(customerScope.where(actor), notInArray(industry, ['', ...industries])))
          .orderBy(industry);
        return { industries, unlisted: others.map((row) => row.industry) };
      },
    ),
    read(firmCalls['GET /findings/categories'], { roles: ROLES }, async ({ context }) => ({
      categories: (await loadFirm(context.db)).settings.findingCategories,
    })),
  ],
  jobs: [sendMail, emptyOutboxOnPurge],
  routines: [
    pruneDataFolder,
    eraseOldMails,
    { name: 'database-upkeep', run: ({ runtime }) => runtime.database.upkeep() },
    { name: 'finish-file-removals', run: ({ runtime }) => runtime.files.finishRemovals() },
  ],
} satisfies Module;

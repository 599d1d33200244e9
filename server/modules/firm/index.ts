import { notInArray } from 'drizzle-orm';
import { sql } from 'drizzle-orm';
import { z } from 'zod';
import { ROLES } from '@contract/roles';
import { Id } from '@contract/schemas/common';
import { Branding } from '@contract/schemas/company';
import { customerScope } from '../../access/companies';
import { brandingFor, loadFirm } from '../../access/firm';
import { employerOf } from '../../access/users';
import { userIdOf } from '../../platform/actor';
import { allOf } from '../../platform/database/sql';
import { read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { listRoute } from '../../platform/resource/routes';
import { customers } from '../../schema/companies';
import { auditResource } from './audit-log';
import { jobRoutes } from './jobs';
import { settingsRoutes } from './settings';

export { changeFirm, createFirm, describeFirm, requireOwnData } from './firm';

const Names = z.array(z.string());

export const firmModule: Module = {
  routes: [
    ...settingsRoutes,
    ...jobRoutes,
    listRoute(auditResource),
    read('/health', { summary: 'Whether the portal is ready', roles: 'anyone', reply: {} }, async ({ context }) => {
      await context.db.execute(sql`select 1`);
      return {};
    }),
    read(
      '/branding',
      {
        summary: "The branding that the caller sees; signed out, the firm's or that of the partner in `brand`",
        roles: 'anyone',
        query: z.object({ brand: Id.optional().catch(undefined) }),
        reply: { branding: Branding, demo: z.boolean(), selfSignUp: z.boolean() },
      },
      async ({ context: { db, actor, runtime }, query }) => ({
        branding: await brandingFor(db, userIdOf(actor) ? employerOf(actor) : { vendorId: query.brand }),
        demo: runtime.config.demo,
        selfSignUp: (await loadFirm(db)).settings.selfSignUp,
      }),
    ),
    read(
      '/industries',
      {
        summary: "The industries that a customer can be in, and any others that the caller's customers have",
        roles: ROLES,
        reply: { industries: Names, unlisted: Names },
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
    read(
      '/findings/categories',
      { summary: 'The categories of findings', roles: ROLES, reply: { categories: Names } },
      async ({ context }) => ({
        categories: (await loadFirm(context.db)).settings.findingCategories,
      }),
    ),
  ],
  routines: [
    { name: 'database-upkeep', run: ({ runtime }) => runtime.database.upkeep() },
    { name: 'finish-file-removals', run: ({ runtime }) => runtime.files.finishRemovals() },
  ],
};

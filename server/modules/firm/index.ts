import { sql } from 'drizzle-orm';
import { z } from 'zod';
import { ROLES } from '@contract/roles';
import { Branding } from '@contract/schemas/company';
import { brandingFor, loadFirm } from '../../access/firm';
import { userIdOf } from '../../platform/actor';
import { read } from '../../platform/http/route';
import type { Module } from '../../platform/module';

export { createFirm, describeFirm, requireOwnData } from './firm';

const Names = z.array(z.string());

export const firmModule: Module = {
  routes: [
    read('/health', { summary: 'Whether the portal is ready', roles: 'anyone', reply: {} }, async ({ context }) => {
      await context.db.execute(sql`select 1`);
      return {};
    }),
    read(
      '/branding',
      {
        summary: "The branding that the caller sees; signed out, the firm's",
        roles: 'anyone',
        reply: { branding: Branding, demo: z.boolean() },
      },
      async ({ context: { db, actor, runtime } }) => {
        const company =
          userIdOf(actor) && actor.accountType !== 'staff' ? { [`${actor.accountType}Id`]: actor.companyId } : {};
        return { branding: await brandingFor(db, company), demo: runtime.config.demo };
      },
    ),
    read(
      '/industries',
      { summary: 'The industries that a customer can be in', roles: ROLES, reply: { industries: Names } },
      async ({ context }) => ({
        industries: (await loadFirm(context.db)).settings.industries,
      }),
    ),
    read(
      '/findings/categories',
      { summary: 'The categories of findings', roles: ROLES, reply: { categories: Names } },
      async ({ context }) => ({
        categories: (await loadFirm(context.db)).settings.findingCategories,
      }),
    ),
  ],
  routines: [{ name: 'database-upkeep', run: ({ runtime }) => runtime.database.upkeep() }],
};

import { eq } from 'drizzle-orm';
import { ROLES } from '@contract/roles';
import { SavedView, SavedViewInput } from '@contract/schemas/lists';
import { viewScope } from '../../access/views';
import { theRow } from '../../platform/database/sql';
import { command, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { defineResource } from '../../platform/resource/resource';
import { listRoute } from '../../platform/resource/routes';
import { savedViews } from '../../schema/views';

const viewResource = defineResource({
  name: 'view',
  plural: 'views',
  scope: viewScope,
  readers: ROLES,
  views: [SavedView],
  filters: ['list'],
  sort: ['name'],
});

const anyUser = { roles: ROLES, openToUnconfirmed: true };

export const viewsModule: Module = {
  routes: [
    listRoute(viewResource),
    command(
      '/views',
      {
        summary: 'Save a view, in place of any of that name',
        ...anyUser,
        body: SavedViewInput,
        reply: { view: viewResource.schema },
      },
      async ({ work, body }) => {
        const rows = await work.db
          .insert(savedViews)
          .values({ ...body, userId: work.actor.userId, createdAt: work.now })
          .onConflictDoUpdate({
            target: [savedViews.userId, savedViews.list, savedViews.name],
            set: { query: body.query },
          })
          .returning();
        return { view: await viewResource.show(work, theRow(rows).id) };
      },
    ),
    removal(
      '/views/:id',
      { summary: 'Delete a saved view', ...anyUser, subject: viewScope, reply: {} },
      async ({ work, params }) => {
        await work.db.delete(savedViews).where(eq(savedViews.id, (await viewScope.lock(work, params.id)).id));
        return {};
      },
    ),
  ],
};

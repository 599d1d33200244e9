import { eq } from 'drizzle-orm';
import { viewCalls } from '@contract/calls/views';
import { t } from '@contract/i18n';
import { viewRecords } from '@contract/records/views';
import { ADMIN_ROLE, holdsRole, ROLES } from '@contract/roles';
import type { SavedViewInput } from '@contract/schemas/lists';
import { viewScope } from '../../access/views';
import type { Actor } from '../../platform/actor';
import type { Work } from '../../platform/context';
import { allOf, referenceTo, theRow } from '../../platform/database/sql';
import { forbidden } from '../../platform/errors';
import { command, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { defineResource } from '../../platform/resource/resource';
import { listRoute } from '../../platform/resource/routes';
import { users } from '../../schema/users';
import { savedViews } from '../../schema/views';

/** A company's admin can take away what a colleague shared, who may have left since. */
const mayDelete = ({ userId }: { userId: string }, actor: Actor): boolean =>
  userId === actor.userId || holdsRole(actor, ADMIN_ROLE[actor.accountType]);

const viewResource = defineResource(viewRecords, {
  scope: viewScope,
  keepsHistory: false,
  computed: () => ({ user: referenceTo(users, savedViews.userId) }),
  openToUnconfirmed: true,
  can: (view, actor) => (mayDelete(view, actor) ? ['delete'] : []),
});

/** It replaces the user's own of that name. Returns its id. */
export async function saveView(work: Work, view: SavedViewInput): Promise<string> {
  const { userId, confirmed } = work.actor;
  if (view.shared && !confirmed) throw forbidden(t('Your account must be confirmed before you can share a view.'));
  const namesake = allOf(eq(savedViews.userId, userId), eq(savedViews.list, view.list), eq(savedViews.name, view.name));
  const [made] = await viewResource.insertAll(work, [{ ...view, userId }], 'created', { skipExisting: true });
  return (made ?? theRow(await viewResource.saveAll(work, namesake, view, 'updated'))).id;
}

const anyUser = { roles: ROLES, openToUnconfirmed: true };

export default {
  routes: [
    listRoute(viewResource),
    command(viewCalls['POST /views'], anyUser, async ({ work, body }) => ({
      view: await viewResource.show(work, await saveView(work, body)),
    })),
    removal(viewCalls['DELETE /views/:id'], { ...anyUser, subject: viewScope }, async ({ work, params }) => {
      const view = await viewScope.lock(work, params.id);
      if (!mayDelete(view, work.actor))
        throw forbidden(t('Only whoever shared this view, or an admin, can delete it.'));
      await viewResource.remove(work, view);
      return {};
    }),
  ],
} satisfies Module;

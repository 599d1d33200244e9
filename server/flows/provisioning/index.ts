import { eq, isNull } from 'drizzle-orm';
import { scimCalls } from '@contract/calls/scim';
import { siteFor } from '../../access/firm';
import { projectScope } from '../../access/projects';
import { employerOf } from '../../access/users';
import { asConfirmed, confirmPerson, FOR_ADMINS, TOKEN_PREFIX } from '../../modules/auth';
import { requireRolesOf } from '../../modules/users';
import type { Context, Work } from '../../platform/context';
import { allOf, theRow } from '../../platform/database/sql';
import { invalid, notFound } from '../../platform/errors';
import { command, erasure, post, read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { hashToken, randomToken } from '../../platform/secrets';
import { directories, directoryGroups, type DirectoryRow } from '../../schema/directory';
import { applyGroups } from './access';
import { serveScim } from './endpoints';
import { groupsOf, loadGroup } from './groups';
import { SCIM_PATH } from './protocol';

async function ownDirectory({ db, actor }: Context): Promise<DirectoryRow | undefined> {
  const { vendorId, customerId } = employerOf(actor);
  const isOwn = allOf(
    vendorId ? eq(directories.vendorId, vendorId) : isNull(directories.vendorId),
    customerId ? eq(directories.customerId, customerId) : isNull(directories.customerId),
  );
  return actor.confirmed ? (await db.select().from(directories).where(isOwn).for('no key update'))[0] : undefined;
}

async function issueToken(work: Work): Promise<{ token: string }> {
  const token = `${TOKEN_PREFIX}scim_${randomToken()}`;
  const set = { tokenHash: hashToken(token), usedAt: null };
  const saved = await work.db
    .insert(directories)
    .values({ ...set, ...employerOf(work.actor), createdAt: work.now })
    .onConflictDoUpdate({ target: [directories.vendorId, directories.customerId], set })
    .returning();
  await work.record('directory.token-made', theRow(saved));
  await work.record('person.scim-token-made', { id: work.actor.personId });
  return { token };
}

const provisioningFlow: Module = {
  attach: serveScim,
  routes: [
    read(scimCalls['GET /company/scim'], FOR_ADMINS, async ({ context }) => {
      const directory = (await ownDirectory(context)) ?? null;
      const groups = directory ? await groupsOf(context, directory) : [];
      const url = (await siteFor(context, employerOf(context.actor))) + SCIM_PATH;
      return { url, directory, groups: groups.map((group) => ({ ...group, members: group.members.length })) };
    }),
    post(scimCalls['POST /company/scim'], FOR_ADMINS, async ({ context, body }) =>
      asConfirmed(context, await confirmPerson(context, body.password), issueToken),
    ),
    erasure(scimCalls['DELETE /company/scim'], FOR_ADMINS, async ({ context, body }) =>
      asConfirmed(context, await confirmPerson(context, body.password), async (work) => {
        const directory = await ownDirectory(work);
        if (!directory) return {};
        await work.db.delete(directories).where(eq(directories.id, directory.id));
        await work.record('directory.removed', directory);
        return {};
      }),
    ),
    command(scimCalls['POST /company/scim/groups/:id'], FOR_ADMINS, async ({ work, params, body }) => {
      const directory = await ownDirectory(work);
      if (!directory) throw notFound('group');
      const group = await loadGroup(work, directory, params.id);
      requireRolesOf(work.actor.accountType, body.roles);
      const isOwn = ({ customerId }: { customerId: string }): boolean => customerId === directory.customerId;
      if (!(await projectScope.loadAll(work, body.projectIds)).every(isOwn))
        throw invalid({ projectIds: 'Only a customer’s groups give projects, and only its own.' });
      await work.db.update(directoryGroups).set(body).where(eq(directoryGroups.id, group.id));
      await work.record('directory.group-mapped', directory, Object.keys(body));
      await applyGroups(work, directory, group.members);
      return {};
    }),
  ],
};

export default [provisioningFlow];

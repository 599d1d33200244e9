import { eq, inArray } from 'drizzle-orm';
import type { Work, Context } from '../../platform/context';
import { allOf, among, inBatches, theRow } from '../../platform/database/sql';
import { notFound } from '../../platform/errors';
import { directoryGroups, directoryMembers, type DirectoryGroupRow, type DirectoryRow } from '../../schema/directory';
import { users } from '../../schema/users';
import { applyGroups } from './access';
import { badValue, pageOf, schemaOf, taken, textIn, valuesIn, type Change, type ListQuery } from './protocol';
import { isMemberOf } from './users';

type Group = DirectoryGroupRow & { members: string[] };
type Wanted = Pick<Group, 'name' | 'externalId' | 'members'>;
const EMPTY: Wanted = { name: '', externalId: null, members: [] };

export async function groupsOf({ db }: Context, directory: DirectoryRow): Promise<Group[]> {
  const rows = await db
    .select()
    .from(directoryGroups)
    .where(eq(directoryGroups.directoryId, directory.id))
    .orderBy(directoryGroups.createdAt, directoryGroups.id);
  const members = await db
    .select()
    .from(directoryMembers)
    .where(among(directoryMembers.userId, users.id, isMemberOf(directory)));
  return rows.map((row) => ({
    ...row,
    members: members.flatMap(({ groupId, userId }) => (groupId === row.id ? userId : [])),
  }));
}

export async function loadGroup(context: Context, directory: DirectoryRow, id: string): Promise<Group> {
  const group = (await groupsOf(context, directory)).find((each) => each.id === id);
  if (!group) throw notFound('group');
  return group;
}

const shown = ({ id, name, externalId, members, createdAt }: Group, excluded = ''): object => ({
  ...{ schemas: schemaOf('Group'), id, displayName: name, externalId: externalId ?? undefined },
  members: /\bmembers\b/i.test(excluded) ? undefined : members.map((value) => ({ value })),
  meta: { resourceType: 'Group', created: createdAt },
});

/** Okta names a member to remove in the path, and Entra ID in the value. */
function applied(start: Wanted, changes: Change[]): Wanted {
  let { name, externalId, members } = start;
  for (const change of changes) {
    const { op, path, value } = change;
    const inPath = /^members\[value eq "(.*)"\]$/.exec(path)?.[1];
    if (path === 'displayname') name = textIn(change) ?? '';
    else if (path === 'externalid') externalId = textIn(change) ?? null;
    else if (inPath && op === 'remove') members = members.filter((id) => id !== inPath);
    else if (path === 'members') {
      const named = valuesIn(value).map((id) => id.toLowerCase());
      if (op === 'remove') members = value ? members.filter((id) => !named.includes(id)) : [];
      else members = op === 'add' ? [...members, ...named] : named;
    } else if (path.startsWith('members')) throw badValue(`The path ${path.slice(0, 100)} is not understood.`);
  }
  return { name, externalId, members };
}

/** A member who is not this company's, such as a nested group or someone who has left, is passed over. */
async function save(
  work: Work,
  directory: DirectoryRow,
  group: Group,
  { name, externalId, members }: Wanted,
): Promise<void> {
  const { db } = work;
  if (!name) throw badValue('displayName is required.');
  if (
    (await groupsOf(work, directory)).some(
      (each) => each.id !== group.id && each.name.toLowerCase() === name.toLowerCase(),
    )
  )
    throw taken('The company has a group with this displayName.');
  await db.update(directoryGroups).set({ name, externalId }).where(eq(directoryGroups.id, group.id));
  const [wanted, present] = [new Set(members), new Set(group.members)];
  const own = await db.select({ id: users.id }).from(users).where(isMemberOf(directory));
  const joining = own.flatMap(({ id }) => (wanted.has(id) && !present.has(id) ? id : []));
  const leaving = group.members.filter((id) => !wanted.has(id));
  await inBatches(joining, (ids) =>
    db.insert(directoryMembers).values(ids.map((userId) => ({ groupId: group.id, userId }))),
  );
  await db
    .delete(directoryMembers)
    .where(allOf(eq(directoryMembers.groupId, group.id), inArray(directoryMembers.userId, leaving)));
  await applyGroups(work, directory, [...joining, ...leaving]);
}

export const scimGroups = {
  async list(work: Work, directory: DirectoryRow, query: ListQuery): Promise<object> {
    const known = {
      id: ({ id }: Group) => [id],
      displayName: ({ name }: Group) => [name],
      externalId: ({ externalId }: Group) => [externalId],
      members: ({ members }: Group) => members,
    };
    return pageOf(await groupsOf(work, directory), query, known, (group) => shown(group, query.excludedAttributes));
  },

  show: async (work: Work, directory: DirectoryRow, id: string, excluded?: string): Promise<object> =>
    shown(await loadGroup(work, directory, id), excluded),

  async create(work: Work, directory: DirectoryRow, changes: Change[]): Promise<string> {
    const row = theRow(
      await work.db
        .insert(directoryGroups)
        .values({ directoryId: directory.id, name: '', createdAt: work.now })
        .returning(),
    );
    await save(work, directory, { ...row, members: [] }, applied(EMPTY, changes));
    return row.id;
  },

  async change(work: Work, directory: DirectoryRow, id: string, changes: Change[], isWhole: boolean): Promise<void> {
    const group = await loadGroup(work, directory, id);
    await save(work, directory, group, applied(isWhole ? EMPTY : group, changes));
  },

  async remove(work: Work, directory: DirectoryRow, id: string): Promise<void> {
    const { members } = await loadGroup(work, directory, id);
    await work.db.delete(directoryGroups).where(eq(directoryGroups.id, id));
    await applyGroups(work, directory, members);
  },
};

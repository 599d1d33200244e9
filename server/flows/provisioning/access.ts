import { eq, inArray, isNull, ne } from 'drizzle-orm';
import { ADMIN_ROLE, type AccountType, type Role } from '@contract/roles';
import { isAdminOf, userScope, type Employer } from '../../access/users';
import { grantProjects } from '../../modules/projects';
import { userResource } from '../../modules/users';
import type { Work } from '../../platform/context';
import { allOf, among, theRow } from '../../platform/database/sql';
import { directoryGroups, directoryMembers, directoryUsers, type DirectoryRow } from '../../schema/directory';
import { projectGrants, projects } from '../../schema/projects';
import { users, type UserRow } from '../../schema/users';

/** What someone has whom no group gives a role. */
export const LEAST_ROLE: Record<AccountType, Role> = {
  staff: 'engineer',
  vendor: 'vendor-member',
  customer: 'customer-member',
};

export const companyOf = ({ vendorId, customerId }: DirectoryRow): Employer => ({
  accountType: vendorId ? 'vendor' : customerId ? 'customer' : 'staff',
  ...{ vendorId, customerId },
});

export async function noteUser(
  { db }: Work,
  { id: directoryId }: DirectoryRow,
  userId: string,
  changes: Partial<typeof directoryUsers.$inferInsert> = {},
): Promise<typeof directoryUsers.$inferSelect> {
  const set = { ...changes, directoryId };
  return theRow(
    await db
      .insert(directoryUsers)
      .values({ ...set, userId })
      .onConflictDoUpdate({ target: directoryUsers.userId, set })
      .returning(),
  );
}

async function isLastAdmin({ db }: Work, user: UserRow): Promise<boolean> {
  const others = allOf(isAdminOf(user), isNull(users.endsOn), ne(users.id, user.id));
  return (
    user.status === 'active' && user.roles.includes(ADMIN_ROLE[user.accountType]) && !(await db.$count(users, others))
  );
}

/** Gives these users what their groups give now, and takes what they gave before. What an admin gave by hand stays. */
export async function applyGroups(work: Work, directory: DirectoryRow, userIds: string[]): Promise<void> {
  const { db } = work;
  for (const id of new Set(userIds)) {
    const user = await userScope.lock(work, id);
    if (user.status === 'removed') continue;
    const before = await noteUser(work, directory, id);
    const groups = await db
      .select()
      .from(directoryGroups)
      .where(among(directoryGroups.id, directoryMembers.groupId, eq(directoryMembers.userId, id)));
    const given = groups.flatMap(({ roles }) => roles);
    const own = user.roles.filter((role) => !before.roles.includes(role));
    if (await isLastAdmin(work, user))
      (own.includes(ADMIN_ROLE[user.accountType]) ? own : given).push(ADMIN_ROLE[user.accountType]);
    if (own.length + given.length === 0) given.push(LEAST_ROLE[user.accountType]);
    const roles = [...new Set([...own, ...given])];
    if (roles.toSorted().join() !== user.roles.toSorted().join())
      await userResource.save(work, user, { roles }, 'updated');

    const wanted = groups.flatMap(({ projectIds }) => projectIds);
    const projectIds = (await db.select({ id: projects.id }).from(projects).where(inArray(projects.id, wanted))).map(
      (project) => project.id,
    );
    const lost = before.projectIds.filter((projectId) => !projectIds.includes(projectId));
    await db.delete(projectGrants).where(allOf(eq(projectGrants.userId, id), inArray(projectGrants.projectId, lost)));
    if (lost.length > 0) await work.record('user.updated', user, ['projectIds']);
    await grantProjects(
      work,
      user,
      projectIds.filter((projectId) => !before.projectIds.includes(projectId)),
    );
    await noteUser(work, directory, id, { roles: [...new Set(given)], projectIds });
  }
}

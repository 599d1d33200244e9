import { eq, inArray } from 'drizzle-orm';
import { userCalls } from '@contract/calls/users';
import { t } from '@contract/i18n';
import { INVITERS } from '@contract/records/users';
import { holdsRole } from '@contract/roles';
import { UserChanges } from '@contract/schemas/users';
import { isNotDeleted } from '../../access/deletions';
import { projectScope } from '../../access/projects';
import { userScope } from '../../access/users';
import { dropSecondFactor, reissueInvitation, signOutUser } from '../../modules/auth';
import { grantProjects } from '../../modules/projects';
import {
  administers,
  COMPANY_ADMINS,
  editUser,
  handlesInvitation,
  requireAnotherAdmin,
  requireStatus,
  userResource,
} from '../../modules/users';
import type { Work } from '../../platform/context';
import { allOf, among } from '../../platform/database/sql';
import { conflict, forbidden } from '../../platform/errors';
import { read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand } from '../../platform/resource/routes';
import { projectGrants, projects, teamMembers } from '../../schema/projects';
import { users, type UserRow } from '../../schema/users';

/** Locks the row of someone else whom the actor administers. */
async function administered(work: Work, id: string): Promise<UserRow> {
  const user = await userScope.lock(work, id);
  if (!administers(work.actor, user)) throw forbidden();
  if (user.personId === work.actor.personId)
    throw forbidden(t('You cannot do this to your own account. Ask another admin.'));
  return user;
}

export async function lockOut(work: Work, user: UserRow): Promise<UserRow> {
  await signOutUser(work, user.id);
  return userResource.save(work, user, { status: 'locked' }, 'locked');
}

async function lock(work: Work, id: string): Promise<UserRow> {
  const user = await administered(work, id);
  requireStatus(user, ['active'], t('locked::move'));
  // The firm must be able to stop a customer's or a partner's only admin at once, and can undo it.
  if (user.accountType === 'staff' || !holdsRole(work.actor, 'admin')) await requireAnotherAdmin(work, user);
  return lockOut(work, user);
}

async function unlock(work: Work, id: string): Promise<UserRow> {
  const user = await administered(work, id);
  requireStatus(user, ['locked'], t('unlocked::move'));
  const company = user.vendorId ? 'vendorId' : 'customerId';
  const isOpen = allOf(eq(users.id, id), user.accountType !== 'staff' && isNotDeleted(company, users[company]));
  if (!(await work.db.$count(users, isOpen)))
    throw conflict(t('This user’s company has been deleted. Undo that first.'));
  return userResource.save(work, user, { status: 'active' }, 'unlocked');
}

async function resetSecondFactor(work: Work, id: string): Promise<UserRow> {
  const user = await administered(work, id);
  requireStatus(user, ['active', 'locked'], t('given a new authenticator::move'));
  const memberships = allOf(eq(users.personId, user.personId), inArray(users.status, ['active', 'locked']));
  if (!holdsRole(work.actor, 'admin') && (await work.db.$count(users, memberships)) > 1) {
    throw forbidden(t('Only the testing firm’s admin can reset this person’s authenticator.'));
  }
  await dropSecondFactor(work, user.personId, 'second-factor-reset');
  return user;
}

async function resend(work: Work, id: string): Promise<UserRow> {
  const user = await userScope.lock(work, id);
  if (!handlesInvitation(work.actor, user)) throw forbidden();
  requireStatus(user, ['invited'], t('invited again::move'));
  await reissueInvitation(work, user);
  return user;
}

async function edit(work: Work, id: string, changes: UserChanges): Promise<UserRow> {
  const user = await editUser(work, id, changes);
  if (changes.projectIds) {
    await work.db.delete(projectGrants).where(eq(projectGrants.userId, id));
    await grantProjects(work, user, changes.projectIds);
  }
  return user;
}

export const manageUsersFlow: Module = {
  routes: [
    recordCommand(
      userResource,
      userCalls['POST /users/:id'],
      {
        roles: ['manager', ...COMPANY_ADMINS],
      },
      edit,
    ),
    recordCommand(userResource, userCalls['POST /users/:id/lock'], { roles: COMPANY_ADMINS }, lock),
    recordCommand(userResource, userCalls['POST /users/:id/unlock'], { roles: COMPANY_ADMINS }, unlock),
    recordCommand(userResource, userCalls['POST /users/:id/resend'], { roles: INVITERS }, resend),
    recordCommand(userResource, userCalls['POST /users/:id/mfa/reset'], { roles: COMPANY_ADMINS }, resetSecondFactor),
    read(
      userCalls['GET /users/:id/projectAccess'],
      {
        roles: INVITERS,
        subject: userScope,
      },
      async ({ context, params }) => {
        const user = await userScope.load(context, params.id);
        const places = user.accountType === 'staff' ? teamMembers : projectGrants;
        const isTheirs = among(projects.id, places.projectId, eq(places.userId, user.id));
        return {
          projects: await context.db
            .select({ id: projects.id, name: projects.name })
            .from(projects)
            .where(allOf(isTheirs, projectScope.where(context.actor)))
            .orderBy(projects.name),
        };
      },
    ),
  ],
};

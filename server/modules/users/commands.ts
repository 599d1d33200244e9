import { isNull, ne } from 'drizzle-orm';
import { t } from '@contract/i18n';
import type { UserStatus } from '@contract/lifecycles/users';
import { ADMIN_ROLE, holdsRole } from '@contract/roles';
import type { UserChanges } from '@contract/schemas/users';
import { valueWord } from '@contract/words/values';
import { isAdminOf, userScope, worksFor } from '../../access/users';
import type { Work } from '../../platform/context';
import { allOf, lockName } from '../../platform/database/sql';
import { conflict, forbidden } from '../../platform/errors';
import { changedFields } from '../../platform/resource/writer';
import { users, type UserRow } from '../../schema/users';
import { requireEndAhead, requireRolesOf } from './invite';
import { userResource } from './resource';
import { mayEdit } from './rules';

export function requireStatus(user: UserRow, allowed: UserStatus[], done: string): void {
  if (!allowed.includes(user.status))
    throw conflict(
      t('This user is in the state “{status}”, so they cannot be {done}.', { status: valueWord(user.status), done }),
    );
}

/** Refuses to take away a company's last admin. One with an end date would leave it without, so does not count. */
export async function requireAnotherAdmin(work: Work, user: UserRow): Promise<void> {
  if (user.status !== 'active' || !user.confirmed || !holdsRole(user, ADMIN_ROLE[user.accountType])) return;
  // Two admins may be removing each other.
  await lockName(work.db, `admins:${user.vendorId ?? user.customerId ?? 'firm'}`);
  if (await work.db.$count(users, allOf(isAdminOf(user), isNull(users.endsOn), ne(users.id, user.id)))) return;
  throw conflict(t('{user} is this company’s last admin. Make someone else an admin first.', { user: user.name }));
}

async function refuseSelfPromotion(work: Work, user: UserRow, { roles = [], endsOn }: UserChanges): Promise<void> {
  if (user.personId !== work.actor.personId) return;
  const isLonger = user.endsOn !== null && endsOn !== undefined && (endsOn === null || endsOn > user.endsOn);
  if (!isLonger && roles.every((role) => user.roles.includes(role))) return;
  // A firm of one has nobody else to ask.
  const colleagues = allOf(worksFor(user), ne(users.id, user.id), ne(users.status, 'removed'));
  if (user.accountType === 'staff' && (await work.db.$count(users, colleagues)) === 0) return;
  throw forbidden(t('You cannot widen your own access. Ask another admin.'));
}

export async function editUser(work: Work, id: string, body: UserChanges): Promise<UserRow> {
  const user = await userScope.lock(work, id);
  if (!mayEdit(work.actor, user)) throw forbidden();
  requireStatus(user, ['invited', 'active', 'locked'], t('changed::move'));
  await userResource.requireVersion(work, user, body.version);
  const changes = { name: body.name, endsOn: body.endsOn, roles: body.roles && [...new Set(body.roles)] };
  if (changes.roles) requireRolesOf(user.accountType, changes.roles);
  // Today ends an active user's access at once.
  const endsNow = user.status !== 'invited' && changes.endsOn === work.actor.today;
  if (changes.endsOn !== user.endsOn && !endsNow) requireEndAhead(work, changes.endsOn);
  await refuseSelfPromotion(work, user, changes);
  const isDemoted = changes.roles && !changes.roles.includes(ADMIN_ROLE[user.accountType]);
  if (isDemoted || (changes.endsOn && changes.endsOn !== user.endsOn)) await requireAnotherAdmin(work, user);
  const isChanged = changedFields(user, changes).length > 0 || body.projectIds !== undefined;
  return isChanged ? userResource.save(work, user, changes, 'updated') : user;
}

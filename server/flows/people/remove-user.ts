import { userCalls } from '@contract/calls/users';
import { t } from '@contract/i18n';
import { INVITERS } from '@contract/records/users';
import { ROLE_LABELS } from '@contract/roles';
import { OpenWorkCount, Removal } from '@contract/schemas/users';
import { inSentence } from '@contract/text';
import { hasAccess } from '../../access/actors';
import { userScope } from '../../access/users';
import { signOutUser } from '../../modules/auth';
import { administers, handlesInvitation, requireAnotherAdmin, requireStatus, userResource } from '../../modules/users';
import { workAs, type Context, type Work } from '../../platform/context';
import { forbidden, invalid } from '../../platform/errors';
import { read, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import type { UserRow } from '../../schema/users';
import { canTakeOver, OPEN_WORK } from './hand-over-work';

type Successors = Record<'engineer' | 'proofreader', string | null>;
const NOBODY: Successors = { engineer: null, proofreader: null };

/** Their name stays on what they wrote. The caller has decided that this may be done. */
export async function removeUser(work: Work, user: UserRow, successors = NOBODY): Promise<void> {
  // Whoever removes a user, or leaves, may not see all the work that is left behind.
  const asAdmin = workAs(work, { ...work.actor, accountType: 'staff', roles: ['admin'], confirmed: true });
  for (const kind of OPEN_WORK)
    await kind.handOver(asAdmin, kind.heldBy(user.id, work.actor.today), successors[kind.goesTo]);
  await signOutUser(work, user.id);
  await userResource.save(work, user, { status: 'removed' }, 'removed');
}

async function successor(work: Work, leaver: UserRow, body: Removal, role: keyof Successors): Promise<string | null> {
  const field = `${role}Id` as const;
  const id = body[field];
  if (!id) return null;
  const user = await userScope.load(work, id);
  if (id !== leaver.id && hasAccess(user, work.actor.today) && canTakeOver(user, role)) return id;
  throw invalid({ [field]: t('Choose another active {role}.', { role: inSentence(ROLE_LABELS[role]) }) });
}

async function openWorkOf({ db, actor }: Context, user: UserRow): Promise<OpenWorkCount[]> {
  const counts: OpenWorkCount[] = [];
  for (const { noun, goesTo, table, heldBy } of user.accountType === 'staff' ? OPEN_WORK : []) {
    counts.push({ noun, goesTo, count: await db.$count(table, heldBy(user.id, actor.today)) });
  }
  return counts.filter(({ count }) => count > 0);
}

export const removeUserFlow: Module = {
  routes: [
    read(
      userCalls['GET /users/:id/work'],
      {
        roles: ['admin'],
        subject: userScope,
      },
      async ({ context, params }) => ({ work: await openWorkOf(context, await userScope.load(context, params.id)) }),
    ),
    removal(
      userCalls['DELETE /users/:id'],
      {
        roles: INVITERS,
        subject: userScope,
      },
      async ({ work, params, body }) => {
        const user = await userScope.lock(work, params.id);
        if (!(user.status === 'invited' ? handlesInvitation : administers)(work.actor, user)) throw forbidden();
        requireStatus(user, ['invited', 'active', 'locked'], t('removed::move'));
        await requireAnotherAdmin(work, user);
        if (user.id === work.actor.userId) throw forbidden(t('To leave, delete your account in your own settings.'));
        await removeUser(work, user, {
          engineer: await successor(work, user, body, 'engineer'),
          proofreader: await successor(work, user, body, 'proofreader'),
        });
        return {};
      },
    ),
  ],
};

import { accountCalls } from '@contract/calls/account';
import { ProfileChanges } from '@contract/schemas/account';
import { userScope } from '../../access/users';
import {
  asConfirmed,
  confirmPerson,
  deleteSignIn,
  describeSession,
  lockPerson,
  membershipsOf,
  OWN_ACCOUNT,
  savePerson,
} from '../../modules/auth';
import { requireAnotherAdmin, userResource } from '../../modules/users';
import type { Work } from '../../platform/context';
import { command, erasure } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { changedFields } from '../../platform/resource/writer';
import { removeUser } from './remove-user';

async function changeProfile(work: Work, { name, ...preferences }: ProfileChanges): Promise<void> {
  const person = await lockPerson(work, work.actor.personId);
  if (changedFields(person, preferences).length > 0) await savePerson(work, person, preferences, 'updated');
  const user = await userScope.lock(work, work.actor.userId);
  if (name && name !== user.name) await userResource.save(work, user, { name }, 'renamed');
}

/** Leaves every company at once. */
async function deleteAccount(work: Work): Promise<void> {
  for (const user of await membershipsOf(work, work.actor.personId)) {
    if (user.status === 'removed') continue;
    await requireAnotherAdmin(work, user);
    await removeUser(work, user);
  }
  await deleteSignIn(work, work.actor.personId);
}

export const ownAccountFlow: Module = {
  routes: [
    command(accountCalls['POST /users/me'], { ...OWN_ACCOUNT }, async ({ work, request, body }) => {
      await changeProfile(work, body);
      return describeSession(work, request);
    }),
    erasure(accountCalls['DELETE /users/me'], { ...OWN_ACCOUNT }, async ({ context, body }) => {
      await asConfirmed(context, await confirmPerson(context, body.password, { reach: 'person' }), deleteAccount);
      return {};
    }),
  ],
};

import { eq, isNotNull, ne, sql } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { userRecords } from '@contract/records/users';
import { userScope } from '../../access/users';
import { allOf, lookUp, referenceTo, someRow } from '../../platform/database/sql';
import { conflict, forbidden } from '../../platform/errors';
import { defineResource } from '../../platform/resource/resource';
import { companyOfUser, lastSignInOfUser, people, users } from '../../schema/users';
import { actionsOnUser, handlesInvitation } from './rules';

/** Until someone has activated, a picture would tell whoever invited them that the address has an account. */
export const showsPicture = allOf(
  eq(people.id, users.personId),
  isNotNull(people.pictureKey),
  ne(users.status, 'invited'),
  ne(users.status, 'removed'),
);

export const userResource = defineResource(userRecords, {
  scope: userScope,
  computed: () => ({
    email: lookUp<string>(people.email, people, eq(people.id, users.personId)),
    pictureUrl: lookUp<string | null>(sql`'/api/users/' || ${users.id} || '/picture'`, people, showsPicture),
    isLockedDown: allOf(
      eq(users.status, 'active'),
      someRow(people, allOf(eq(people.id, users.personId), eq(people.isLockedDown, true))),
    ),
    lastSignInAt: lastSignInOfUser,
    company: companyOfUser,
    invitedBy: referenceTo(users, users.invitedById),
  }),
  can: actionsOnUser,
  async takeBack(work, user): Promise<void> {
    if (user.status !== 'invited') throw conflict(t('They have accepted the invitation, or it was revoked.'));
    if (!handlesInvitation(work.actor, user)) throw forbidden();
    await userResource.save(work, user, { status: 'removed' }, 'removed');
  },
});

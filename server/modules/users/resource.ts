import { eq, isNotNull, ne, sql } from 'drizzle-orm';
import { User } from '@contract/schemas/users';
import { userScope } from '../../access/users';
import { allOf, lookUp, referenceTo } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { companyOfUser, people, users } from '../../schema/users';
import { actionsOnUser, INVITERS } from './rules';

/** Until someone has activated, a picture would tell whoever invited them that the address has an account. */
export const showsPicture = allOf(
  eq(people.id, users.personId),
  isNotNull(people.pictureKey),
  ne(users.status, 'invited'),
  ne(users.status, 'removed'),
);

export const userResource = defineResource({
  name: 'user',
  plural: 'users',
  scope: userScope,
  readers: INVITERS,
  computed: () => ({
    email: lookUp<string>(people.email, people, eq(people.id, users.personId)),
    pictureUrl: lookUp<string | null>(sql`'/api/users/' || ${users.id} || '/picture'`, people, showsPicture),
    company: companyOfUser,
    invitedBy: referenceTo(users, users.invitedById),
  }),
  views: [User],
  search: ['name', 'email', 'company'],
  filters: ['accountType', 'roles', 'status', 'confirmed', 'vendorId', 'customerId'],
  sort: ['name', 'email', 'company', 'status', 'lastSignInAt'],
  can: actionsOnUser,
});

import { eq } from 'drizzle-orm';
import { actsAs } from '@contract/roles';
import { User } from '@contract/schemas/users';
import { userScope } from '../../access/users';
import { lookUp, referenceTo } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { companyOfUser, people, users } from '../../schema/users';

export const CONFIRMERS = ['manager', 'customer-admin'] as const;

export const userResource = defineResource({
  name: 'user',
  plural: 'users',
  scope: userScope,
  readers: ['manager', 'sales', 'vendor-admin', 'customer-admin'],
  computed: () => ({
    email: lookUp<string>(people.email, people, eq(people.id, users.personId)),
    company: companyOfUser,
    invitedBy: referenceTo(users, users.invitedById),
  }),
  views: [User],
  search: ['name', 'email', 'company'],
  filters: ['accountType', 'roles', 'status', 'confirmed', 'vendorId', 'customerId'],
  sort: ['name', 'email', 'company', 'status', 'lastSignInAt'],
  can: (user, actor) =>
    !user.confirmed && user.status !== 'removed' && actsAs(actor, ...CONFIRMERS) ? ['confirm'] : [],
});

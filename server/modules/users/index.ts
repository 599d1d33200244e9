import { eq } from 'drizzle-orm';
import { userCalls } from '@contract/calls/users';
import { INVITERS } from '@contract/records/users';
import { ROLES, ROLES_BY_ACCOUNT_TYPE } from '@contract/roles';
import { customerScope, vendorScope } from '../../access/companies';
import { userScope } from '../../access/users';
import { notFound } from '../../platform/errors';
import { read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { sendPicture } from '../../platform/pictures/pictures';
import { recordCommand, resourceRoutes } from '../../platform/resource/routes';
import { people, users } from '../../schema/users';
import { confirmUser } from './invite';
import { showsPicture, userResource } from './resource';
import { CONFIRMERS } from './rules';

export { hasAdmin, THE_FIRM, type Employer } from '../../access/users';
export { editUser, requireAnotherAdmin, requireStatus } from './commands';
export { addUser, personWith, requireRolesOf, withdrawStaffInvitations } from './invite';
export { administers, COMPANY_ADMINS, handlesInvitation } from './rules';
export { userResource };

export default {
  routes: [
    ...resourceRoutes(
      userResource,
      { path: 'customers', scope: customerScope, link: users.customerId },
      { path: 'vendors', scope: vendorScope, link: users.vendorId },
    ),
    read(userCalls['GET /users/roles'], { roles: ROLES }, ({ context }) => ({
      roles: [...ROLES_BY_ACCOUNT_TYPE[context.actor.accountType]],
    })),
    read(
      userCalls['GET /users/:id/picture'],
      { roles: INVITERS, subject: userScope },
      async ({ context, params, response }) => {
        const { id } = await userScope.load(context, params.id);
        const [found] = await context.db
          .select({ key: people.pictureKey })
          .from(users)
          .innerJoin(people, showsPicture)
          .where(eq(users.id, id));
        if (!found?.key) throw notFound('picture');
        await sendPicture(context, response, found.key);
      },
    ),
    recordCommand(userResource, userCalls['POST /users/:id/confirm'], { roles: CONFIRMERS }, confirmUser),
  ],
} satisfies Module;

import { eq } from 'drizzle-orm';
import { z } from 'zod';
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
import { CONFIRMERS, INVITERS } from './rules';

export { hasAdmin, THE_FIRM, type Employer } from '../../access/users';
export { editUser, requireAnotherAdmin, requireStatus } from './commands';
export { addUser, withdrawStaffInvitations } from './invite';
export { administers, COMPANY_ADMINS, handlesInvitation, INVITERS } from './rules';
export { userResource };

export const usersModule: Module = {
  routes: [
    ...resourceRoutes(
      userResource,
      { path: 'customers', scope: customerScope, link: users.customerId },
      { path: 'vendors', scope: vendorScope, link: users.vendorId },
    ),
    read(
      '/users/roles',
      { summary: "The roles of the caller's kind of company", roles: ROLES, reply: { roles: z.array(z.enum(ROLES)) } },
      ({ context }) => ({ roles: [...ROLES_BY_ACCOUNT_TYPE[context.actor.accountType]] }),
    ),
    read(
      '/users/:id/picture',
      { summary: "A user's picture", roles: INVITERS, subject: userScope, reply: 'raw' },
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
    recordCommand(
      userResource,
      '/users/:id/confirm',
      { summary: 'Confirm a user whom a seller invited', roles: CONFIRMERS },
      confirmUser,
    ),
  ],
};

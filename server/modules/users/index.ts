import { z } from 'zod';
import { ROLES, ROLES_BY_ACCOUNT_TYPE } from '@contract/roles';
import { customerScope, vendorScope } from '../../access/companies';
import { read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand, resourceRoutes } from '../../platform/resource/routes';
import { users } from '../../schema/users';
import { confirmUser } from './invite';
import { CONFIRMERS, userResource } from './resource';

export { addUser, confirmUser, hasAdmin, THE_FIRM, withdrawStaffInvitations, type Employer } from './invite';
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
    recordCommand(
      userResource,
      '/users/:id/confirm',
      { summary: 'Confirm a user whom a seller invited', roles: CONFIRMERS },
      confirmUser,
    ),
  ],
};

import { userCalls } from '@contract/calls/users';
import { Invitation } from '@contract/schemas/users';
import { customerScope, vendorScope } from '../../access/companies';
import { employerOf } from '../../access/users';
import { grantProjects } from '../../modules/projects';
import { addUser, userResource, type Employer } from '../../modules/users';
import type { Work } from '../../platform/context';
import { command } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import type { Shown } from '../../platform/resource/resource';
import type { UserRow } from '../../schema/users';

export async function invite(work: Work, employer: Employer, invitation: Invitation): Promise<UserRow> {
  const user = await addUser(work, employer, invitation, 'invited');
  await grantProjects(work, user, invitation.projectIds ?? []);
  return user;
}

async function inviteAndShow(work: Work, employer: Employer, body: Invitation): Promise<{ user: Shown }> {
  return { user: await userResource.show(work, (await invite(work, employer, body)).id) };
}

export const inviteFlow: Module = {
  routes: [
    command(
      userCalls['POST /users'],
      {
        roles: ['admin', 'vendor-admin', 'customer-admin'],
      },
      ({ work, body }) => inviteAndShow(work, employerOf(work.actor), body),
    ),
    command(
      userCalls['POST /customers/:id/users'],
      {
        roles: ['manager', 'sales', 'vendor-admin', 'customer-admin'],
        subject: customerScope,
      },
      ({ work, params, body }) => inviteAndShow(work, { accountType: 'customer', customerId: params.id }, body),
    ),
    command(
      userCalls['POST /vendors/:id/users'],
      { roles: ['sales', 'vendor-admin'], subject: vendorScope },
      ({ work, params, body }) => inviteAndShow(work, { accountType: 'vendor', vendorId: params.id }, body),
    ),
  ],
};

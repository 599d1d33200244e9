import { eq, ne } from 'drizzle-orm';
import { customerCalls } from '@contract/calls/customers';
import { customerLifecycle } from '@contract/lifecycles/customers';
import { customerScope, vendorScope } from '../../access/companies';
import { customerResource } from '../../modules/customers';
import { withdrawOffers } from '../../modules/quotes';
import { handOverRequests } from '../../modules/requests';
import type { Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import type { Module } from '../../platform/module';
import { nextState } from '../../platform/moves';
import { recordCommand } from '../../platform/resource/routes';
import type { CustomerRow } from '../../schema/companies';
import { users } from '../../schema/users';
import { removeUser } from '../people/remove-user';

/** The scopes end the old vendor's access. This ends what it left behind: sharing, its invitees and its open offers. */
async function moveCustomer(work: Work, id: string, vendorId: string): Promise<CustomerRow> {
  const customer = await customerScope.lock(work, id);
  nextState(customerLifecycle, 'move', customer.status, work.actor);
  if ((await vendorScope.load(work, vendorId)).id === customer.vendorId) return customer;

  const isUnconfirmed = allOf(eq(users.customerId, id), eq(users.confirmed, false), ne(users.status, 'removed'));
  for (const user of await work.db.select().from(users).where(isUnconfirmed).for('no key update')) {
    await removeUser(work, user);
  }
  await withdrawOffers(work, id);
  await handOverRequests(work, id, vendorId);
  return customerResource.save(work, customer, { vendorId, shareResults: false }, 'moved');
}

export const moveCustomerFlow: Module = {
  routes: [
    recordCommand(
      customerResource,
      customerCalls['POST /customers/:id/vendor'],
      {
        roles: customerLifecycle.moves.move.who,
      },
      (work, id, { vendorId }) => moveCustomer(work, id, vendorId),
    ),
  ],
};

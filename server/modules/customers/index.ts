import { customerCalls } from '@contract/calls/customers';
import { SELLERS } from '@contract/roles';
import { customerScope, isOrWas } from '../../access/companies';
import { auditEntries } from '../../platform/audit';
import type { Work } from '../../platform/context';
import { read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { listRoute, resourceRoutes } from '../../platform/resource/routes';
import { customers } from '../../schema/companies';
import { activityResource } from './activity';
import { duplicateWarnings, likelyDuplicates } from './duplicates';
import { importCustomersRoute } from './import';
import { customerResource, vendorsPath } from './resource';

export { customerResource };

export async function makeLive(work: Work, id: string): Promise<void> {
  const customer = await customerScope.lock(work, id);
  if (customer.status === 'prospect') await customerResource.save(work, customer, { status: 'live' }, 'made-live');
}

export default {
  routes: [
    ...resourceRoutes(customerResource, { ...vendorsPath, link: customers.vendorId }),
    listRoute(activityResource, {
      path: 'customers',
      scope: customerScope,
      link: (id) => isOrWas(auditEntries.customerId, id),
    }),
    importCustomersRoute,
    read(customerCalls['GET /customers/alike'], { roles: ['admin'] }, async ({ context }) => ({
      pairs: await likelyDuplicates(context),
    })),
    read(
      customerCalls['GET /customers/duplicates'],
      {
        roles: SELLERS,
      },
      async ({ context, query }) => ({ warnings: await duplicateWarnings(context, query) }),
    ),
  ],
} satisfies Module;

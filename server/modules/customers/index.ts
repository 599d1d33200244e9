import { z } from 'zod';
import { SELLERS } from '@contract/roles';
import { ShortText, Warnings } from '@contract/schemas/common';
import { storable } from '@contract/text';
import { customerScope } from '../../access/companies';
import { auditEntries } from '../../platform/audit';
import type { Work } from '../../platform/context';
import { read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { listRoute, resourceRoutes } from '../../platform/resource/routes';
import { customers } from '../../schema/companies';
import { activityResource } from './activity';
import { duplicateWarnings } from './duplicates';
import { importCustomersRoute } from './import';
import { customerResource, vendorsPath } from './resource';

export { customerResource };

export async function makeLive(work: Work, id: string): Promise<void> {
  const customer = await customerScope.lock(work, id);
  if (customer.status === 'prospect') await customerResource.save(work, customer, { status: 'live' }, 'made-live');
}

const Typed = ShortText.overwrite(storable).optional();

export const customersModule: Module = {
  routes: [
    ...resourceRoutes(customerResource, { ...vendorsPath, link: customers.vendorId }),
    listRoute(activityResource, { path: 'customers', scope: customerScope, link: auditEntries.customerId }),
    importCustomersRoute,
    read(
      '/customers/duplicates',
      {
        summary: 'What creating such a customer would warn of',
        roles: SELLERS,
        query: z.object({ name: Typed, website: Typed }),
        reply: { warnings: Warnings },
      },
      async ({ context, query }) => ({ warnings: await duplicateWarnings(context, query) }),
    ),
  ],
};

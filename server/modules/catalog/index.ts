import { isNotNull, min } from 'drizzle-orm';
import { catalogCalls } from '@contract/calls/catalog';
import { CATALOG_READERS } from '@contract/records/catalog';
import { questionScope, serviceScope } from '../../access/catalog';
import { allOf } from '../../platform/database/sql';
import { command, read, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { resourceRoutes } from '../../platform/resource/routes';
import { questions, services } from '../../schema/catalog';
import { putInOrder } from './order';
import { planResource, questionResource, serviceResource } from './resources';

export { seedCatalog } from './seed';

export default {
  routes: [
    ...resourceRoutes(serviceResource),
    ...resourceRoutes(planResource),
    ...resourceRoutes(questionResource, { path: 'services', scope: serviceScope, link: questions.serviceId }),
    command(catalogCalls['POST /services/order'], { roles: ['admin'] }, ({ work, body }) =>
      putInOrder(work, serviceResource, body),
    ),
    command(catalogCalls['POST /questions/order'], { roles: ['admin'] }, ({ work, body }) =>
      putInOrder(work, questionResource, body),
    ),
    command(catalogCalls['POST /plans/order'], { roles: ['admin'] }, ({ work, body }) =>
      putInOrder(work, planResource, body),
    ),

    removal(
      catalogCalls['DELETE /questions/:id'],
      {
        roles: ['admin'],
        subject: questionScope,
      },
      async ({ work, params }) => {
        await questionResource.remove(work, await questionScope.lock(work, params.id));
        return {};
      },
    ),
    read(
      catalogCalls['GET /services/categories'],
      {
        roles: CATALOG_READERS,
      },
      async ({ context: { db, actor } }) => {
        const rows = await db
          .select({ category: services.category })
          .from(services)
          .where(allOf(serviceScope.where(actor), isNotNull(services.category)))
          .groupBy(services.category)
          .orderBy(min(services.order));
        return { categories: rows.flatMap(({ category }) => category || []) };
      },
    ),
  ],
} satisfies Module;

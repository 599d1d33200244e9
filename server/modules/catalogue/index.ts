import { isNotNull, min } from 'drizzle-orm';
import { z } from 'zod';
import { CATALOGUE_READERS, serviceScope } from '../../access/catalogue';
import { allOf } from '../../platform/database/sql';
import { read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { listRoute, resourceRoutes } from '../../platform/resource/routes';
import { questions, services } from '../../schema/catalogue';
import { planResource, questionResource, serviceResource } from './resources';

export { seedCatalogue } from './seed';

export const catalogueModule: Module = {
  routes: [
    ...resourceRoutes(serviceResource),
    ...resourceRoutes(planResource),
    listRoute(questionResource, { path: 'services', scope: serviceScope, link: questions.serviceId }),
    read(
      '/services/categories',
      {
        summary: 'The categories that services are in',
        roles: CATALOGUE_READERS,
        reply: { categories: z.array(z.string()) },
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
};

import { eq, isNotNull, min } from 'drizzle-orm';
import { z } from 'zod';
import { CATALOGUE_READERS, questionScope, serviceScope } from '../../access/catalogue';
import { allOf } from '../../platform/database/sql';
import { read, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { resourceRoutes } from '../../platform/resource/routes';
import { questions, services } from '../../schema/catalogue';
import { orderRoute } from './order';
import { planResource, questionResource, serviceResource } from './resources';

export { seedCatalogue } from './seed';

export const catalogueModule: Module = {
  routes: [
    ...resourceRoutes(serviceResource),
    ...resourceRoutes(planResource),
    ...resourceRoutes(questionResource, { path: 'services', scope: serviceScope, link: questions.serviceId }),
    ...[serviceResource, questionResource, planResource].map(orderRoute),
    removal(
      '/questions/:id',
      {
        summary: 'Delete a question. Quotes keep their answers to it',
        roles: ['admin'],
        subject: questionScope,
        reply: {},
      },
      async ({ work, params }) => {
        const question = await questionScope.lock(work, params.id);
        await work.db.delete(questions).where(eq(questions.id, question.id));
        await work.record('question.deleted', question);
        return {};
      },
    ),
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

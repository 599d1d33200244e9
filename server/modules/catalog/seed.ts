import { minorUnitsPerMajor } from '@contract/money';
import type { Work } from '../../platform/context';
import { services } from '../../schema/catalog';
import { checklists } from '../../schema/checklists';
import { reportTypes } from '../../schema/report-types';
import { planResource, questionResource, serviceResource } from './resources';
import { STARTER_PLANS, STARTER_SERVICES } from './starter-catalog';

/** Gives a new firm something to quote on its first day. A firm that has services keeps them. */
export async function seedCatalog(work: Work, currency: string): Promise<void> {
  if ((await work.db.$count(services)) > 0) return;
  const types = await work.db.select().from(reportTypes);
  const lists = await work.db.select().from(checklists);
  for (const [order, { questions, dayRate, steps, reportType, checklist, ...service }] of STARTER_SERVICES.entries()) {
    const dayRates = { [currency]: dayRate * minorUnitsPerMajor(currency) };
    const methodology = steps.map((step) => `- ${step}`).join('\n');
    const reportTypeId = types.find(({ name }) => name === reportType)?.id;
    const { id: serviceId } = await serviceResource.insert(work, {
      ...service,
      methodology,
      dayRates,
      order,
      reportTypeId,
      checklistId: lists.find(({ name }) => name === checklist)?.id,
    });
    for (const [place, question] of questions.entries()) {
      await questionResource.insert(work, { ...question, serviceId, order: place });
    }
  }
  for (const [order, plan] of STARTER_PLANS.entries()) await planResource.insert(work, { ...plan, order });
}

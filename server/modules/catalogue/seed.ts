import { minorUnitsPerMajor } from '@contract/money';
import type { Work } from '../../platform/context';
import { services } from '../../schema/catalogue';
import { planResource, questionResource, serviceResource } from './resources';
import { STARTER_PLANS, STARTER_SERVICES } from './starter-catalogue';

/** Gives a new firm something to quote on its first day. A firm that has services keeps them. */
export async function seedCatalogue(work: Work, currency: string): Promise<void> {
  if ((await work.db.$count(services)) > 0) return;
  for (const [order, { questions, dayRate, steps, ...service }] of STARTER_SERVICES.entries()) {
    const dayRates = { [currency]: dayRate * minorUnitsPerMajor(currency) };
    const methodology = steps.map((step) => `- ${step}`).join('\n');
    const { id: serviceId } = await serviceResource.insert(work, { ...service, methodology, dayRates, order });
    for (const [place, question] of questions.entries()) {
      await questionResource.insert(work, { ...question, serviceId, order: place });
    }
  }
  for (const [order, plan] of STARTER_PLANS.entries()) await planResource.insert(work, { ...plan, order });
}

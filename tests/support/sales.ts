import fc from 'fast-check';
import type { TestPortal } from './portal';

export const percentages = (most: number) =>
  fc.integer({ min: 0, max: most * 100 }).map((hundredths) => hundredths / 100);

/** A service of 2 days and half a day a page, with its line for any number of pages. */
export async function pageService({ as }: TestPortal, values: object = {}) {
  const admin = await as('admin');
  const dayRates = { USD: 100_000, JPY: 150_001, KWD: 333_333 };
  const { service } = await admin.must('/services', { name: 'Page test', baseDays: 2, dayRates, ...values });
  const asked = { text: 'How many pages?', type: 'number', required: true, daysPerUnit: 0.5 };
  const { question } = await admin.must(`/services/${service.id}/questions`, asked);
  return {
    service,
    question,
    line: (pages: unknown, more = {}) => ({ serviceId: service.id, answers: { [question.id]: pages }, ...more }),
  };
}

/** Sells on the plan of two rounds a year, as the firm's sales. */
export async function salesDesk(portal: TestPortal) {
  const { as, id, make, day } = portal;
  const [sales, partner, manager] = [await as('sales'), await as('vendor-admin'), await as('manager')];
  const { planId, lines } = await make.quoteBody('Twice a year');
  const { line } = await pageService(portal);

  async function convert(quoteId: string, body?: object) {
    await sales.must(`/quotes/${quoteId}/send`);
    await sales.must(`/quotes/${quoteId}/accept`, { purchaseOrder: 'PO-7' });
    return (await sales.must(`/quotes/${quoteId}/subscription`, body)).subscription;
  }
  const roundsOf = async (projectId: string) => (await manager.read(`/assessments?projectId=${projectId}`)).assessments;

  return {
    ...{ sales, partner, manager, planId, web: lines[0]!, line, convert, roundsOf },
    subscribe: async (customerId: string, body: object = {}) =>
      (await sales.must(`/customers/${customerId}/subscriptions`, { planId, lines: [line(4)], ...body })).subscription,
    change: async (subscription: any, lines: object[], discount = 0) =>
      convert((await sales.must(`/subscriptions/${subscription.id}/change`, { lines, discount })).quote.id),
    renew: async (subscription: any) => (await sales.must(`/subscriptions/${subscription.id}/renew`)).quote,
    schedule: (round: any, inDays: number) =>
      manager.must(`/projects/${round.projectId}/schedule`, {
        assessmentId: round.id,
        startsOn: day(inDays),
        endsOn: day(inDays + 1),
        engineerIds: [id('engineer')],
      }),
    answersOf: async (projectId: string) =>
      (await manager.read(`/projects/${projectId}`)).project.services.map(({ answers }: any) =>
        answers.map(({ value }: any) => value),
      ),
    /** Of the project's rounds that wait to be scheduled. */
    async soldDays(projectId: string) {
      const { days } = await manager.read('/workflows/solddays');
      return (await roundsOf(projectId)).flatMap((round: any) => days[round.id] ?? []);
    },
  };
}

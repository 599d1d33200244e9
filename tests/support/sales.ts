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

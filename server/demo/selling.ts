import type { Answer } from '@contract/schemas/catalog';
import { eq, lt } from 'drizzle-orm';
import { addDays } from '@contract/dates';
import { clauseResource, seedClauses } from '../modules/clauses';
import { instalmentResource } from '../modules/orders';
import { askForTest } from '../modules/requests';
import type { Work } from '../platform/context';
import { theRow } from '../platform/database/sql';
import { updateRecord } from '../platform/resource/routes';
import { questions, services } from '../schema/catalog';
import { instalments } from '../schema/orders';
import { adminKeyOf, FIRM_NAME, VENDORS } from './cast';
import type { World } from './world';

/** `answers` are in the order of the service's questions. */
export async function lineFor(
  { db }: Work,
  name: string,
  answers: readonly Answer[],
): Promise<{ serviceId: string; answers: Record<string, Answer | null> }> {
  const { id: serviceId } = theRow(await db.select().from(services).where(eq(services.name, name)));
  const asked = await db.select().from(questions).where(eq(questions.serviceId, serviceId)).orderBy(questions.order);
  return { serviceId, answers: Object.fromEntries(asked.map(({ id }, index) => [id, answers[index] ?? null])) };
}

/** What fell due before the last month has been invoiced, and paid within four weeks. */
export async function invoiceOlderSales(world: World): Promise<void> {
  const work = world.as('sales', -1);
  const older = await work.db
    .select()
    .from(instalments)
    .where(lt(instalments.dueOn, world.date(-25)))
    .orderBy(instalments.dueOn);
  for (const [index, { id, dueOn }] of older.entries()) {
    const invoicedOn = addDays(dueOn ?? world.date(-25), 1);
    const paidOn = invoicedOn < world.date(-45) ? addDays(invoicedOn, 27) : null;
    await updateRecord(work, instalmentResource, id, { invoicedOn, paidOn, invoiceNumber: `INV-${2041 + index}` });
  }
}

const sampleTerms = (seller: string): string =>
  [
    'These are sample terms, and no legal advice.',
    `1. ${seller} tests only what a signed authorization names, on the days that it names.`,
    '2. Each side keeps what it learns of the other confidential.',
    '3. An invoice is payable within 30 days.',
    '4. A test shows the weaknesses that were found in the time agreed. It does not prove that there are no others.',
  ]
    .join('\n')
    .replace('\n', '\n\n');

export async function addClauses(world: World): Promise<void> {
  const work = world.as('admin', -390);
  await seedClauses(work);
  const sellers = { house: FIRM_NAME, northgate: VENDORS.northgate.name, bluepine: VENDORS.bluepine.name };
  for (const [key, seller] of Object.entries(sellers)) {
    const terms = { kind: 'terms', name: 'Terms of service', text: sampleTerms(seller), isDefault: true } as const;
    await clauseResource.insert(work, { ...terms, vendorId: world.id(key) });
  }
}

/** One that waits for a quote, and one for which a paid round is left. */
export async function addRequests(world: World): Promise<void> {
  const wishes = [
    { customer: 'alder', service: 'Cloud configuration review', answers: [2, false], targets: 'cloud.alder.example' },
    { customer: 'fernhill', service: 'External network test', answers: [96], targets: '192.0.2.0/25' },
  ] as const;
  for (const { customer, service, answers, targets } of wishes) {
    const work = world.as(adminKeyOf(customer), -1);
    const { id } = await askForTest(work, world.id(customer), {
      ...{ targets, lines: [await lineFor(work, service, answers)], earliestOn: world.date(21) },
      note: 'We would like the report before our next audit.',
    });
    world.ids.set(`${customer}.request`, id);
  }
}

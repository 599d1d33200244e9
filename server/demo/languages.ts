import { eq } from 'drizzle-orm';
import { translate } from '../flows/translating';
import { contactResource } from '../modules/contacts';
import { customerResource } from '../modules/customers';
import { createQuote, sendQuote } from '../modules/quotes';
import { allOf, theRow } from '../platform/database/sql';
import { plans } from '../schema/catalog';
import { clauses } from '../schema/clauses';
import { FIRM_NAME } from './cast';
import { lineFor } from './selling';
import type { World } from './world';

const GERMAN_TERMS = [
  'Dies sind Beispielbedingungen und keine Rechtsberatung.\n',
  `1. ${FIRM_NAME} testet nur, was eine unterzeichnete Freigabe nennt, und nur an den dort genannten Tagen.`,
  '2. Beide Seiten behandeln vertraulich, was sie übereinander erfahren.',
  '3. Rechnungen sind innerhalb von 30 Tagen zu zahlen.',
  '4. Ein Test zeigt die Schwachstellen, die in der vereinbarten Zeit gefunden wurden. Er beweist nicht, dass es keine weiteren gibt.',
].join('\n');

/** A customer who reads German, the firm's terms in that language, and a quote that waits for an answer. */
export async function addGermanCustomer(world: World): Promise<void> {
  const work = world.as('sales', -1);
  const vendorId = world.id('house');
  const ownTerms = allOf(eq(clauses.vendorId, vendorId), eq(clauses.kind, 'terms'));
  await translate(work, theRow(await work.db.select().from(clauses).where(ownTerms)).id, {
    ...{ kind: 'clause', language: 'de' },
    texts: [
      { field: 'name', text: 'Allgemeine Geschäftsbedingungen' },
      { field: 'text', text: GERMAN_TERMS },
    ],
  });
  const contact = { name: 'Jutta Köhler', email: 'jutta.koehler@tannhof.example' };
  const { id: customerId } = await customerResource.insert(work, {
    ...{ vendorId, name: 'Tannhof Maschinenbau', legalName: 'Tannhof Maschinenbau GmbH', language: 'de' },
    ...{ industry: 'Manufacturing', address: 'Mühlenweg 14, 70173 Stuttgart', website: 'www.tannhof.example' },
    ...{ contactName: contact.name, contactEmail: contact.email },
  });
  await contactResource.insert(work, { ...contact, customerId, jobTitle: 'Leiterin IT', purposes: ['signer'] });
  const plan = theRow(await work.db.select().from(plans).where(eq(plans.name, 'Single test')));
  const lines = [await lineFor(work, 'Web application test', [3, 50, 'accounts'])];
  await sendQuote(work, (await createQuote(work, customerId, { planId: plan.id, lines })).id);
}

import { setImmediate } from 'node:timers/promises';
import { eq, sql } from 'drizzle-orm';
import { customerTermsIn } from '../../../access/customer-terms';
import { secretsHeldFor } from '../../../access/held-secrets';
import type { Context } from '../../../platform/context';
import { allOf, theRow } from '../../../platform/database/sql';
import { assets } from '../../../schema/assets';
import { customers } from '../../../schema/companies';
import { orders } from '../../../schema/orders';
import { unescaped } from './finder';
import { personalTerms } from './people';
import { Terms } from './terms';

const SHORTEST_PART = 4;
const WORD = /[\p{L}\p{N}]+/gu;

/** "Alder & Finch Bank" also goes by "Alder", "Alder and Finch" and "AlderFinch". */
function formsOf(name: string): string[] {
  const words = name.split(/\s+/);
  const starts = words
    .map((_word, last) => words.slice(0, last + 1).join(' '))
    .filter((start) => !/ (&|and)$/.test(start));
  const forms = starts.flatMap((start) => [
    start.replace(/,$/, ''),
    start.replaceAll('&', 'and'),
    start.replaceAll(' and ', ' & '),
    ...['', '-', '_'].map((joint) => start.replace(/[^\p{L}\p{N}]+/gu, joint)),
  ]);
  return [name, ...forms.filter((form) => form.length >= SHORTEST_PART || /^\p{Lu}{2,}$/u.test(form))];
}

/** Held secrets, and the other forms of any customer's name. One word of a longer name says too little to count. */
async function guardedTerms(context: Context, customerId: string | null, texts: string[]): Promise<Terms> {
  const { db } = context;
  const terms = new Terms();
  const words = new Set(texts.flatMap((text) => text.toLowerCase().match(WORD) ?? []));
  for (const customer of await db.select({ name: customers.name, legalName: customers.legalName }).from(customers)) {
    for (const name of [customer.name, customer.legalName]) {
      if (!words.has(name.toLowerCase().match(WORD)?.[0] ?? '')) continue;
      for (const form of formsOf(name)) if (/[ _-]|^\p{Lu}+$/u.test(form)) terms.add(form, 'NAME');
    }
  }
  for (const secret of customerId ? await secretsHeldFor(context, customerId) : [])
    terms.add(unescaped(secret), 'SECRET');
  return terms;
}

/** The customer's names and people, and those of its hosts that have no dot to be recognized by. */
async function ownTerms(context: Context, customerId: string, texts: string[]): Promise<Terms> {
  const { db } = context;
  const terms = new Terms();
  const machines = await db
    .select({ address: assets.address, aliases: assets.aliases, name: assets.name })
    .from(assets)
    .where(
      allOf(
        eq(assets.customerId, customerId),
        sql`(${assets.address} !~ '[.]' or ${assets.name} <> ${assets.address} or cardinality(${assets.aliases}) > 0)`,
      ),
    );
  for (const { address, aliases, name } of machines) {
    for (const host of [address, ...aliases]) if (!host.includes('.')) terms.add(host, 'HOST');
    if (/^[\w-]+$/.test(name) && /[\d_-]/.test(name)) terms.add(name, 'HOST');
  }
  const customer = theRow(await db.select().from(customers).where(eq(customers.id, customerId)));
  // An order keeps the name that the customer had then.
  const sold = await db
    .selectDistinct({ name: orders.customerName })
    .from(orders)
    .where(eq(orders.customerId, customerId));
  const names = [customer.name, customer.legalName, ...sold.map(({ name }) => name)].flatMap(formsOf);
  for (const name of [...names, ...(await personalTerms(context, customer, texts))]) terms.add(name, 'NAME');
  return terms;
}

/**
 * What the portal knows to be confidential. Held secrets and other customers' names and hosts are looked for only
 * in `trusted` texts: a mask on an outsider's own words would confirm a guess.
 */
export async function knownTerms(
  context: Context,
  customerId: string | null,
  all: string[],
  trusted: string[],
): Promise<Terms> {
  const texts = trusted.map(unescaped);
  const terms = customerId ? await ownTerms(context, customerId, all.map(unescaped)) : new Terms();
  const guarded = await guardedTerms(context, customerId, texts);
  const termsIn = await customerTermsIn(context, texts);
  for (const [index, text] of texts.entries()) {
    if (index % 50 === 49) await setImmediate();
    for (const { kind, start, end } of guarded.find(text)) terms.add(text.slice(start, end), kind);
    for (const { term, kind } of termsIn(text)) terms.add(term, kind === 'name' ? 'NAME' : 'HOST');
  }
  return terms;
}

import { setImmediate } from 'node:timers/promises';
import { eq, sql } from 'drizzle-orm';
import { customerTermsIn } from '../../../access/customer-terms';
import type { Context } from '../../../platform/context';
import { allOf, theRow } from '../../../platform/database/sql';
import { assets } from '../../../schema/assets';
import { customers } from '../../../schema/companies';
import { credentials } from '../../../schema/preparation';
import { users } from '../../../schema/users';
import { unescaped } from './finder';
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

/** Credentials are free text, such as "user: ada, password: …". Plain words in them are left. */
function secretsIn(credential: string): string[] {
  const words = credential.split(/\s+/).flatMap((word) => [word.replace(/[,;.]$/, ''), ...word.split(/[:=/]/)]);
  const telling = words.filter((word) => word.length >= SHORTEST_PART && !/^[A-Z]?[a-z]+:?$/.test(word));
  const lines = credential
    .split('\n')
    .flatMap((line) => [line, /(?:pass\w{0,30}|pwd?) ?[:=] ?(.+)/i.exec(line)?.[1] ?? '']);
  return [...lines.filter((line) => line.length >= SHORTEST_PART), ...telling];
}

/** Test credentials, and the other forms of any customer's name. One word of a longer name says too little to count. */
async function guardedTerms({ db, runtime }: Context, customerId: string | null, texts: string[]): Promise<Terms> {
  const terms = new Terms();
  const words = new Set(texts.flatMap((text) => text.toLowerCase().match(WORD) ?? []));
  for (const customer of await db.select({ name: customers.name, legalName: customers.legalName }).from(customers)) {
    for (const name of [customer.name, customer.legalName]) {
      if (!words.has(name.toLowerCase().match(WORD)?.[0] ?? '')) continue;
      for (const form of formsOf(name)) if (/[ _-]|^\p{Lu}+$/u.test(form)) terms.add(form, 'NAME');
    }
  }
  const held = customerId ? await db.select().from(credentials).where(eq(credentials.customerId, customerId)) : [];
  for (const { secret } of held)
    for (const value of secretsIn(runtime.secrets.decrypt(secret))) terms.add(unescaped(value), 'SECRET');
  return terms;
}

/** The customer's names and people, and those of its hosts that have no dot to be recognized by. */
async function ownTerms({ db }: Context, customerId: string): Promise<Terms> {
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
  const people = await db.select({ name: users.name }).from(users).where(eq(users.customerId, customerId));
  const names = [customer.contactName, ...people.map(({ name }) => name)];
  for (const name of [...formsOf(customer.name), ...formsOf(customer.legalName), ...names]) terms.add(name, 'NAME');
  return terms;
}

/**
 * What the portal knows to be confidential. Test credentials and other customers' names and hosts are looked for only
 * in `trusted` texts: a mask on an outsider's own words would confirm a guess.
 */
export async function knownTerms(context: Context, customerId: string | null, trusted: string[]): Promise<Terms> {
  const texts = trusted.map(unescaped);
  const terms = customerId ? await ownTerms(context, customerId) : new Terms();
  const guarded = await guardedTerms(context, customerId, texts);
  const termsIn = await customerTermsIn(context, texts);
  for (const [index, text] of texts.entries()) {
    if (index % 50 === 49) await setImmediate();
    for (const { kind, start, end } of guarded.find(text)) terms.add(text.slice(start, end), kind);
    for (const { term, kind } of termsIn(text)) terms.add(term, kind === 'name' ? 'NAME' : 'HOST');
  }
  return terms;
}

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
  const lines = credential.split('\n').flatMap((line) => [line, /(?:pass\w*|pwd?) ?[:=] ?(.+)/i.exec(line)?.[1] ?? '']);
  return [...lines.filter((line) => line.length >= SHORTEST_PART), ...telling];
}

async function credentialTerms({ db, runtime }: Context, customerId: string): Promise<Terms> {
  const terms = new Terms();
  for (const { secret } of await db.select().from(credentials).where(eq(credentials.customerId, customerId)))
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
export async function knownTerms(context: Context, customerId: string, trusted: string[]): Promise<Terms> {
  const texts = trusted.map(unescaped);
  const terms = await ownTerms(context, customerId);
  const secrets = await credentialTerms(context, customerId);
  const termsIn = await customerTermsIn(context, texts);
  for (const text of texts) {
    for (const { start, end } of secrets.find(text)) terms.add(text.slice(start, end), 'SECRET');
    for (const { term, kind } of termsIn(text)) terms.add(term, kind === 'name' ? 'NAME' : 'HOST');
  }
  return terms;
}

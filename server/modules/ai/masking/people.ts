import { eq } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { Context } from '../../../platform/context';
import { authorizations } from '../../../schema/assessments';
import { assets } from '../../../schema/assets';
import type { CustomerRow } from '../../../schema/companies';
import { contacts } from '../../../schema/contacts';
import { quotes } from '../../../schema/quotes';
import { requests } from '../../../schema/requests';
import { users } from '../../../schema/users';

const PHONE = /\+?\(?\d[\d ()./-]{5,24}\d/g;
/** A number ends alike with any prefix of country or area. */
const PHONE_END_DIGITS = 7;
const NAME_PAIR = /(?<![\p{L}'’-])(?=(\p{Lu}[\p{L}'’-]+ \p{Lu}[\p{L}'’-]+))/gu;

/** "Imke J. Okafor" also goes by "Imke Okafor", "Okafor, Imke" and "imke.okafor". */
function formsOf(name: string): string[] {
  const [first, ...rest] = name.trim().split(/\s+/);
  const last = rest.at(-1);
  return last ? [name, `${last}, ${first}`, ...[' ', '.', '_'].map((joint) => first + joint + last)] : [name];
}

/** Of free text, such as "Call Imke Okafor first". */
const namesIn = (text: string): string[] => [...text.matchAll(NAME_PAIR)].map(([, pair]) => pair as string);
const phonesIn = (text: string): string[] => text.match(PHONE) ?? [];
const digitsOf = (phone: string): string => phone.replace(/\D/g, '');

/** The numbers in `texts` that are among the `known` ones, however they are grouped. */
function knownPhonesIn(texts: string[], known: string[]): string[] {
  const ends = known
    .flatMap(phonesIn)
    .map((phone) => digitsOf(phone).slice(-PHONE_END_DIGITS))
    .filter((end) => end.length === PHONE_END_DIGITS);
  if (ends.length === 0) return [];
  return texts.flatMap(phonesIn).filter((phone) => ends.some((end) => digitsOf(phone).includes(end)));
}

/** The names of a customer's people, its address and tax id, and those of its phone numbers that `texts` hold. */
export async function personalTerms({ db }: Context, customer: CustomerRow, texts: string[]): Promise<string[]> {
  async function valuesOf(
    table: typeof users | typeof contacts | typeof authorizations | typeof quotes | typeof requests | typeof assets,
    column: PgColumn,
  ): Promise<string[]> {
    const rows = await db.selectDistinct({ value: column }).from(table).where(eq(table.customerId, customer.id));
    return rows.map(({ value }) => value as string);
  }
  const inEmergencies = await valuesOf(authorizations, authorizations.emergencyContact);
  const names = [
    customer.contactName,
    ...(await valuesOf(users, users.name)),
    ...(await valuesOf(contacts, contacts.name)),
    ...(await valuesOf(authorizations, authorizations.signerName)),
    ...(await valuesOf(quotes, quotes.answeredByName)),
    ...(await valuesOf(requests, requests.askedBy)),
    ...[...inEmergencies, ...(await valuesOf(assets, assets.owner))].flatMap(namesIn),
  ];
  const phones = [customer.contactPhone, ...(await valuesOf(contacts, contacts.phone)), ...inEmergencies];
  // A town or a country alone gives nobody away, nor does a bare number.
  const address = customer.address.split(/[\n,]/).filter((part) => /\d/.test(part) && /\p{L}/u.test(part));
  return [...names.flatMap(formsOf), ...knownPhonesIn(texts, phones), ...address, customer.taxId];
}

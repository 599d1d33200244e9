import { sql } from 'drizzle-orm';
import ipaddr from 'ipaddr.js';
import type { Context } from '../platform/context';
import { inBatches } from '../platform/database/sql';
import { assets } from '../schema/assets';
import { customers } from '../schema/companies';

// This reads every customer, past the caller's scope. Tell the caller nothing but `term`, which they typed themselves.

export interface CustomerTerm {
  term: string;
  kind: 'name' | 'host';
  customerIds: string[];
}

const LEGAL_FORM = /[ ,]+(inc|llc|llp|ltd|limited|plc|gmbh|ag|bv|sa|corp|corporation|co)\.?$/i;
const WORD = /[\p{L}\p{N}]+/gu;
const SHORTEST_NAME = 4;
const LONGEST_NAME_WORDS = 12;

/** "Alder & Finch" and "Alder and Finch" have one key. */
const wordsIn = (text: string): RegExpExecArray[] =>
  [...text.matchAll(WORD)].filter(([word]) => !/^(and|amp)$/i.test(word));

function addTo(owners: Map<string, string[]>, key: string, id: string): void {
  if (!owners.get(key)?.push(id)) owners.set(key, [id]);
}

function hostsIn(text: string): string[] {
  const tokens = (text.match(/[\w.-]+/g) ?? []).filter((token) => token.length <= 255);
  const trimmed = tokens.map((token) => token.replace(/^[._-]+|[._-]+$/g, ''));
  const ipv6 = (text.match(/[\da-f:]+/gi) ?? []).filter((token) => /:.*:/.test(token) && ipaddr.IPv6.isValid(token));
  return [...new Set([...trimmed.filter((token) => token.includes('.')), ...ipv6])];
}

/** The host, then each domain above it. */
function keysOf(host: string): string[] {
  const name = host.toLowerCase();
  if (ipaddr.IPv4.isValidFourPartDecimal(name) || name.includes(':')) return [ipaddr.parse(name).toString()];
  const labels = name.split('.');
  return labels.slice(0, -1).map((_label, first) => labels.slice(first).join('.'));
}

/** Returns a function that lists the customers' names and hosts in one of these texts. */
export async function customerTermsIn({ db }: Context, texts: string[]): Promise<(text: string) => CustomerTerm[]> {
  const names = new Map<string, string[]>();
  const starts = new Set<string>();
  for (const { id, name } of await db.select({ id: customers.id, name: customers.name }).from(customers)) {
    for (const form of new Set([name, name.replace(LEGAL_FORM, '')])) {
      const words = wordsIn(form).map(([word]) => word);
      if (words.join('').length < SHORTEST_NAME) continue;
      // A name of one word may be an everyday word too, so its capitals count.
      addTo(names, words.length > 1 ? words.join(' ').toLowerCase() : words.join(''), id);
      starts.add(words[0]?.toLowerCase() ?? '');
    }
  }

  const hosts = new Map<string, string[]>();
  const known = db.select({ customerId: assets.customerId, host: sql<string>`unnest(${assets.hosts})`.as('host') });
  const owned = known.from(assets).as('owned');
  await inBatches([...new Set(texts.flatMap(hostsIn).flatMap(keysOf))], async (keys) => {
    const rows = await db
      .select()
      .from(owned)
      .where(sql`replace(${owned.host}, '*.', '') in ${keys}`);
    for (const { host, customerId } of rows) addTo(hosts, host.replace('*.', ''), customerId);
  });

  return (text) => {
    const found = new Map<string, CustomerTerm>();
    const words = wordsIn(text);
    for (let first = 0; first < words.length; first += 1) {
      const start = words[first] as RegExpExecArray;
      if (!starts.has(start[0].toLowerCase())) continue;
      for (let count = Math.min(LONGEST_NAME_WORDS, words.length - first); count > 0; count -= 1) {
        const run = words.slice(first, first + count);
        const key = run.map(([word]) => word).join(' ');
        const customerIds = names.get(count > 1 ? key.toLowerCase() : key);
        if (!customerIds) continue;
        const last = run.at(-1) as RegExpExecArray;
        const term = text.slice(start.index, last.index + last[0].length);
        found.set(term, { term, kind: 'name', customerIds });
        first += count - 1;
        break;
      }
    }
    for (const term of hostsIn(text)) {
      const customerIds = keysOf(term).flatMap((key) => hosts.get(key) ?? []);
      if (customerIds.length > 0) found.set(term, { term, kind: 'host', customerIds });
    }
    return [...found.values()];
  };
}

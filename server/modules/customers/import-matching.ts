import { randomUUID } from 'node:crypto';
import { inArray, sql } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { folded } from '@contract/text';
import { customerScope } from '../../access/companies';
import type { Context } from '../../platform/context';
import { allOf, rowsOf } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import { customers } from '../../schema/companies';

export type CustomerRow = typeof customers.$inferSelect;

interface Identity {
  vendorId: string;
  name: string;
  externalReference?: string;
}

/** Finds the customers that a file's rows stand for, as they were before the file changed any. So a preview is what happens. */
export interface Matcher {
  /** Loads what the other calls need for the next rows. */
  lookUp(context: Context, rows: Partial<Identity & { id: string }>[]): Promise<void>;
  withId(id: string): CustomerRow;
  /** `namesake` is another partner's. */
  like(row: Identity): { matches: CustomerRow[]; namesake?: CustomerRow };
  /** The earlier row that adds the same customer, or gives another its name or reference. */
  rowOfTwin(row: Identity): number | undefined;
  /** Returns the new customer's id. */
  willAdd(row: Identity, number: number): string;
  willChange(customer: CustomerRow, row: Omit<Identity, 'vendorId'>, number: number): void;
}

const nameKey = ({ vendorId, name }: Identity): string => `${vendorId} name ${folded(name)}`;
const keysOf = (each: Identity): string[] => [
  nameKey(each),
  ...(each.externalReference ? [`${each.vendorId} reference ${each.externalReference}`] : []),
];

/** Within one partner: those with the row's reference, or else with its name and no reference that tells them apart. */
function alike<Candidate extends Identity>(row: Identity, candidates: Candidate[]): Candidate[] {
  const { externalReference: reference } = row;
  const referred = candidates.filter((each) => reference && each.externalReference === reference);
  const found = referred.length > 0 ? referred : candidates.filter((each) => !reference || !each.externalReference);
  const spelledSo = found.filter(({ name }) => name === row.name);
  return spelledSo.length > 0 ? spelledSo : found;
}

/** Holds entries under their name and their reference. */
function createIndex<Entry extends Identity>(): { add(entry: Entry): void; near(row: Identity): Entry[] } {
  const entries = new Map<string, Entry[]>();
  return {
    add: (entry) => keysOf(entry).forEach((key) => entries.set(key, [...(entries.get(key) ?? []), entry])),
    near: (row) => [...new Set(keysOf(row).flatMap((key) => entries.get(key) ?? []))],
  };
}

export function createMatcher(): Matcher {
  /** By id, the customers that the file touches: as they were, or undefined for a new one. */
  const touched = new Map<string, CustomerRow | undefined>();
  const originals = createIndex<CustomerRow>();
  const planned = createIndex<Identity & { number: number }>();
  let found = new Map<string, CustomerRow[]>();
  return {
    async lookUp({ db, actor }, rows) {
      found = new Map();
      const ways = {
        id: sql`${customers.id} = wanted::uuid`,
        name: sql`fold(${customers.name}) = fold(wanted)`,
        externalReference: sql`${customers.externalReference} = wanted`,
      };
      for (const field of Object.keys(ways) as (keyof typeof ways)[]) {
        const wanted = [...new Set(rows.flatMap((row) => row[field] || []))];
        if (wanted.length === 0) continue;
        // `offset 0` makes each value a look in the index. As a join, all customers would be read for each lot of rows.
        const pairs = await rowsOf<{ wanted: string; id: string }>(
          db,
          sql`select wanted, id from json_array_elements_text(${JSON.stringify(wanted)}::text::json) wanted,
            lateral (select ${customers.id} from ${customers} where ${ways[field]} offset 0) matching`,
        );
        if (pairs.length === 0) continue;
        const isNamed = allOf(
          inArray(customers.id, [...new Set(pairs.map(({ id }) => id))]),
          customerScope.where(actor),
        );
        const inSight = new Map((await db.select().from(customers).where(isNamed)).map((row) => [row.id, row]));
        for (const { wanted: value, id } of pairs) {
          const [key, customer] = [`${field} ${value}`, inSight.get(id)];
          if (customer) found.set(key, [...(found.get(key) ?? []), customer]);
        }
      }
    },

    withId(id) {
      const [customer] = found.get(`id ${id}`) ?? [];
      if (!customer)
        throw invalid({ id: t('You have no customer with it. Empty this cell to add the row as a new one.') });
      return touched.get(id) ?? customer;
    },

    like(row) {
      const { vendorId, name, externalReference: reference } = row;
      const referred = found.get(`externalReference ${reference ?? ''}`)?.filter((each) => each.vendorId === vendorId);
      const all = new Map([...(found.get(`name ${name}`) ?? []), ...(referred ?? [])].map((each) => [each.id, each]));
      const untouched = [...all.values()].filter(({ id }) => !touched.has(id));
      const own = untouched.filter((each) => each.vendorId === vendorId);
      return {
        matches: alike(row, [...own, ...originals.near(row)]),
        namesake: untouched.find((each) => each.vendorId !== vendorId),
      };
    },

    rowOfTwin: (row) => alike(row, planned.near(row))[0]?.number,

    willAdd(row, number) {
      const id = randomUUID();
      touched.set(id, undefined);
      planned.add({ ...row, number });
      return id;
    },

    willChange(customer, row, number) {
      if (touched.has(customer.id)) return;
      touched.set(customer.id, customer);
      originals.add(customer);
      planned.add({ ...customer, ...row, number });
    },
  };
}

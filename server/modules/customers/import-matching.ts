import { randomUUID } from 'node:crypto';
import { eq, sql } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { folded } from '@contract/text';
import { customerScope } from '../../access/companies';
import type { Context } from '../../platform/context';
import { allOf, anyOf } from '../../platform/database/sql';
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
  withId(context: Context, id: string): Promise<CustomerRow>;
  /** `namesake` is another partner's. */
  like(context: Context, row: Identity): Promise<{ matches: CustomerRow[]; namesake?: CustomerRow }>;
  /** The earlier row that adds the same customer, or gives another its name or reference. */
  rowOfTwin(row: Identity): number | undefined;
  /** Returns the new customer's id. */
  willAdd(row: Identity, number: number): string;
  willChange(customer: CustomerRow, row: Omit<Identity, 'vendorId'>, number: number): void;
}

const nameKey = ({ vendorId, name }: Identity): string => t('{vendorId} name {name}', { vendorId, name: folded(name) });
const keysOf = (each: Identity): string[] => [
  nameKey(each),
  ...(each.externalReference
    ? [
        t('{vendorId} reference {externalReference}', {
          vendorId: each.vendorId,
          externalReference: each.externalReference,
        }),
      ]
    : []),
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
  return {
    async withId({ db, actor }, id) {
      const [customer] = await db
        .select()
        .from(customers)
        .where(allOf(eq(customers.id, id), customerScope.where(actor)));
      if (!customer)
        throw invalid({ id: t('You have no customer with it. Empty this cell to add the row as a new one.') });
      return touched.get(id) ?? customer;
    },

    async like({ db, actor }, row) {
      const { vendorId, name, externalReference: reference } = row;
      const hasReference =
        Boolean(reference) && allOf(eq(customers.vendorId, vendorId), eq(customers.externalReference, reference ?? ''));
      const where = allOf(
        customerScope.where(actor),
        anyOf(sql`fold(${customers.name}) = fold(${name})`, hasReference),
      );
      const untouched = (await db.select().from(customers).where(where)).filter(({ id }) => !touched.has(id));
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

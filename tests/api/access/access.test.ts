import { eq, getTableColumns } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { openPortal } from '../../support/portal';
import { rows, sendAs } from './calls';
import { CALLERS } from './table';

const portal = await openPortal();
const { rolledBack } = portal.database;
const routes = new Map(portal.routes.map((route) => [`${route.method} ${route.path}`, route]));

function another(value: unknown) {
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number') return value + 1;
  if (Array.isArray(value)) return ['admin'];
  return typeof value === 'string' && /^[0-9a-f-]{36}$/.test(value) ? portal.id('bluepine') : 'changed';
}

test('every route has a row, and every row a route', () => {
  expect([...new Set(rows.map(({ route }) => route))].sort()).toEqual([...routes.keys()].sort());
});

test('every update lists what each role may write', () => {
  const updates = rows.filter(({ route }) => /^POST \/\w+\/:id$/.test(route));
  expect(updates.filter(({ writable }) => !writable).map(({ route }) => route)).toEqual([]);
});

test.each(rows.map((each) => [each.route, each] as const))(
  '%s answers each caller as the table says',
  (_name, { route, answers, arrange }) =>
    rolledBack(async () => {
      const call = (await arrange?.(portal)) ?? {};
      const got: Record<string, number> = {};
      for (const caller of CALLERS) got[caller] = (await rolledBack(() => sendAs(portal, route, caller, call))).status;
      const statuses = answers.split(/\s+/);
      expect(got).toEqual(Object.fromEntries(CALLERS.map((caller, column) => [caller, Number(statuses[column])])));
    }),
);

test.each(rows.filter(({ writable }) => writable).map((each) => [each.route, each] as const))(
  '%s changes no field that the role may not write',
  (_name, { route, answers, arrange, writable }) =>
    rolledBack(async () => {
      const { ids = [] } = (await arrange?.(portal)) ?? {};
      const { table } = routes.get(route)!.subject!;
      const stored = async (): Promise<any> =>
        (await portal.database.db.select().from(table).where(eq(table.id, ids[0])))[0];
      const before = await stored();
      const writers = CALLERS.filter((_caller, column) => answers.split(/\s+/)[column] === '200');
      expect(Object.keys(writable!).sort()).toEqual(writers.toSorted());

      for (const caller of writers) {
        for (const field of Object.keys(getTableColumns(table)).filter(
          (name) => name !== 'version' && !writable![caller]!.includes(name),
        )) {
          await rolledBack(async () => {
            const { status } = await sendAs(portal, route, caller, { ids, body: { [field]: another(before[field]) } });
            expect(status, `${caller} writing ${field}`).toBeLessThan(500);
            expect((await stored())[field], `${caller} writing ${field}`).toEqual(before[field]);
          });
        }
      }
    }),
);

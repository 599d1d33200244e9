import { expect, test } from 'vitest';
import { openPortal } from '../support/portal';
import { rows, sendAs } from './access/calls';
import { CALLERS } from './access/table';
import { SPEC_CALLS } from './spec-calls';
import { JOURNEYS } from './spec-journeys';

const portal = await openPortal();
const shapeOf = (route: string) => route.replace(/:\w+/g, ':');
const built = new Set(portal.routes.map(({ method, path }) => shapeOf(`${method} ${path}`)));

/** The access table knows how to make each call, and who may. */
function sendFromTable(call: string) {
  const { route, answers, arrange } = rows.find(
    (row) => shapeOf(row.route) === shapeOf(call) && row.answers.includes('200'),
  )!;
  const caller = CALLERS[answers.split(/\s+/).indexOf('200')]!;
  return portal.database.rolledBack(async () => sendAs(portal, route, caller, (await arrange?.(portal)) ?? {}));
}

test('every call of the specification has a route', () => {
  expect(Object.keys(SPEC_CALLS).filter((call) => !built.has(shapeOf(call)))).toEqual([]);
});

test.each(Object.entries(SPEC_CALLS))('%s returns %s', async (call, fields) => {
  const { body } = await (JOURNEYS[call]?.(portal) ?? sendFromTable(call));
  expect(body).toMatchObject({ success: true });
  for (const field of fields.split(' ').filter(Boolean)) expect(body[field] ?? undefined, field).toBeDefined();
});

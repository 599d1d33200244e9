import { expect, test } from 'vitest';
import { z } from 'zod';
import { bareType } from '@contract/resource/views';
import { actsAs } from '@contract/roles';
import { readerFields } from '@server/platform/resource/fields';
import { openPortal } from '../../support/portal';
import { rows, sendAs } from './calls';
import { fieldsShownTo, SHOWN } from './fields';
import { CALLERS } from './table';

const portal = await openPortal();
const ROLES = CALLERS.slice(0, -3);
const lists = portal.routes.flatMap(({ shows, path }) => (shows ? { resource: shows.declaration, path } : []));
const resources = new Map(lists.map(({ resource }) => [resource.plural, resource]));

/** The rows inside a record count too, as `lines.total`. A reference is one field. */
function fieldsIn({ shape }: z.ZodObject): string[] {
  return Object.entries(shape).flatMap(([name, schema]) => {
    const type = bareType(schema);
    const row = type instanceof z.ZodArray && type.element instanceof z.ZodObject ? type.element : undefined;
    const inner = row ? Object.keys(row.shape).filter((key) => !['id', 'name'].includes(key)) : [];
    return [name, ...inner.map((key) => `${name}.${key}`)];
  });
}

async function actorOf(role: string) {
  const { user, company } = await (await portal.as(role)).read('/app/session');
  return { ...user, userId: user.id, personId: user.id, companyId: company.id, today: portal.day() };
}
const actors = Object.fromEntries(await Promise.all(ROLES.map(async (role) => [role, await actorOf(role)])));

test('every resource says who is shown which field', () => {
  expect(Object.keys(SHOWN).sort()).toEqual([...resources.keys()].sort());
});

test.each([...resources])('each role’s view of %s is as the table says', (plural, resource) => {
  const viewOf = (role: string) =>
    actsAs(actors[role], ...resource.readers) ? fieldsIn(readerFields(resource, actors[role]).view) : [];
  const byRole = (fields: (role: string) => string[]) =>
    Object.fromEntries(
      ROLES.map((role) => [
        role,
        fields(role)
          .filter((name) => !['id', 'createdAt', 'version', 'can'].includes(name))
          .sort(),
      ]),
    );
  expect(byRole(viewOf)).toEqual(byRole((role) => fieldsShownTo(plural, role)));
});

test.each(lists)('GET $path sends no field beyond the table', ({ resource, path }) =>
  portal.database.rolledBack(async () => {
    const route = `GET ${path}`;
    const call = (await rows.find((row) => row.route === route)!.arrange?.(portal)) ?? {};
    for (const role of ROLES) {
      const { body } = await sendAs(portal, route, role, call);
      const sent = new Set<string>((body[resource.plural] ?? []).flatMap(Object.keys));
      const allowed = ['id', 'createdAt', 'version', 'can', ...fieldsShownTo(resource.plural, role)];
      expect(
        [...sent].filter((name) => !allowed.includes(name)),
        role,
      ).toEqual([]);
    }
  }),
);

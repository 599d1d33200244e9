import { expect, test } from 'vitest';
import { integrations } from '@server/schema/integrations';
import { openPortal } from '../support/portal';

const { as, database } = await openPortal();

test('the sample firm has moved a past report in, for a customer that it knows', async () => {
  const admin = await as('admin');
  const { imports } = await admin.read('/imports');
  expect(imports).toMatchObject([{ status: 'done', error: null, summary: { projects: 1, findings: 3 } }]);
  const { findings } = await admin.read(`/findings?projectId=${imports[0].projects[0].id}`);
  expect(findings).toMatchObject(Array(3).fill({ status: 'fixed', customer: { name: 'Kestrel Robotics' } }));
  expect((await admin.read('/customers?q=Kestrel')).count).toBe(1);
});

test('each of its shared views finds something', async () => {
  for (const colleague of [await as('admin'), await as('customer-member')]) {
    const { views } = await colleague.read('/views');
    expect(views).not.toEqual([]);
    for (const { list, query } of views) {
      const { filter, sort } = Object.fromEntries(new URLSearchParams(query));
      const pairs = Object.entries<string[]>(JSON.parse(filter!)).flatMap(([name, values]) =>
        values.map((value) => `${name}=${value}`),
      );
      const path = `${list.replace('/app', '')}?sort=${sort}&${pairs.join('&')}`;
      expect((await colleague.read(path)).count, path).toBeGreaterThan(0);
    }
  }
});

test('its connections are switched off, and name no real host', async () => {
  const rows = await database.db.select().from(integrations);
  expect(rows.map(({ enabled }) => enabled)).toEqual([false, false]);
  for (const { settings } of rows) expect(new URL(String(settings.site ?? settings.url)).host).toMatch(/\.example$/);
});

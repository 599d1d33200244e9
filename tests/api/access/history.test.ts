import { expect, test } from 'vitest';
import { changes } from '@server/platform/history/changes';
import { openPortal } from '../../support/portal';
import { fieldsShownTo } from './fields';
import { CALLERS } from './table';

const portal = await openPortal();
const { as, make, database } = portal;
const resources = new Map(
  portal.routes.flatMap(({ shows }) => (shows ? [[shows.declaration.name, shows.declaration] as const] : [])),
);

const quote = await make.quote();
await (await as('sales')).must(`/quotes/${quote.id}`, { discount: 10 });
const records = [...new Map((await database.db.select().from(changes)).map((each) => [each.action, each])).values()];

test.each(CALLERS.slice(1, -1))('through history, %s learns only what their own view shows', async (caller) => {
  const client = await as(caller);
  let read = 0;
  for (const { recordId, action } of records) {
    const resource = resources.get(action.split('.')[0]!);
    if (!resource) continue;
    const { status, body } = await client.get(`/changes?recordId=${recordId}`);
    if (status !== 200) continue;
    read += 1;
    if (!resource.only) expect((await client.get(`/${resource.path}/${recordId}`)).status, action).toBe(200);
    const allowed = [...fieldsShownTo(resource.plural, caller), ...(caller === 'sales' ? ['prices'] : [])];
    const told: string[] = body.changes.flatMap(({ fields }: any) => Object.keys(fields));
    const beyond = told.filter((name) => !allowed.includes(name) && !allowed.includes(name.replace(/Id$/, '')));
    expect(beyond, action).toEqual([]);
  }
  expect(read > 0).toBe(!/vendor|customer/.test(caller));
});

test('a proofreader reads no text through history that the assessment hides from them', async () => {
  const { id, path } = await make.assessment();
  await (await as('engineer')).must(path, { executiveSummary: 'An early draft' });
  const proofreader = await as('proofreader');
  const [shown, history] = [await proofreader.get(path), await proofreader.get(`/changes?recordId=${id}`)];
  expect(JSON.stringify([shown.body, history.body])).not.toContain('An early draft');
  expect(JSON.stringify(await (await as('manager')).read(`/changes?recordId=${id}`))).toContain('An early draft');
});

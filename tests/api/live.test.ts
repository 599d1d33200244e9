import { expect, onTestFinished, test } from 'vitest';
import { listenAs } from '../support/events';
import { onPostgres, openPortal } from '../support/portal';

const portal = await openPortal();
const { as, id, make, runtime, database, clock } = portal;

function collect(channel: string) {
  const heard: unknown[] = [];
  onTestFinished(runtime.signals.listen(channel, (payload) => heard.push(payload)));
  return heard;
}

test('a signal arrives after its transaction commits, and never if that rolls back', async () => {
  const heard = collect('test');
  const undone = database.transaction(async (tx) => {
    await runtime.signals.send(tx, 'test', 'undone');
    throw new Error('Refused');
  });
  await expect(undone).rejects.toThrow('Refused');
  await database.transaction(async (tx) => {
    await runtime.signals.send(tx, 'test', { kept: true });
    expect(heard).toEqual([]);
  });
  await expect.poll(() => heard).toEqual([{ kept: true }]);
});

test.runIf(onPostgres)('a lost connection is reported and made again', async () => {
  const [interruptions, heard] = [collect('interrupted'), collect('test')];
  await database.executeSql(
    "select pg_terminate_backend(pid) from pg_stat_activity where query like 'listen %' and datname = current_database()",
  );
  await expect.poll(() => interruptions).toHaveLength(1);
  await runtime.signals.send(database.db, 'test', 'again');
  await expect.poll(() => heard).toEqual(['again']);
});

test('a stream names the changed records that its reader may see, and no others', async () => {
  const [engineer, customer, stranger] = [
    await listenAs(portal, 'engineer'),
    await listenAs(portal, 'customer-admin'),
    await listenAs(portal, 'other-customer-admin'),
  ];
  const draft = await make.finding(id('alder-external.round1'));
  const manager = await as('manager');
  await manager.must(`/projects/${id('alder-web.project')}`, { name: 'Renamed' });
  // Events keep their order, so once this one has arrived, any other would have too.
  await manager.must(`/projects/${id('brightwell-api.project')}`, { name: 'Renamed' });

  await expect.poll(stranger.heard).toEqual([{ resource: 'projects', id: id('brightwell-api.project') }]);
  await expect.poll(customer.heard).toEqual([{ resource: 'projects', id: id('alder-web.project') }]);
  await expect.poll(engineer.heard).toContainEqual({ resource: 'findings', id: draft.id });
});

test('a stream keeps no sign-in alive, and ends with it', async () => {
  const stream = await listenAs(portal, 'sales');
  const rename = async (name: string) => (await as('manager')).must(`/projects/${id('alder-web.project')}`, { name });
  clock.advance(20 * 60_000);
  await rename('Heard');
  await expect.poll(stream.heard).toHaveLength(1);
  clock.advance(20 * 60_000);
  await rename('Not heard');
  await stream.ended;
  expect(stream.heard()).toHaveLength(1);
});

test('someone who may read no users still hears of a change to their own access', async () => {
  const user = await portal.make.user('/users', ['engineer']);
  const { heard } = await listenAs(portal, user.id);
  await (await portal.as('admin')).must(`/users/${user.id}`, { roles: ['proofreader'] });
  await expect.poll(heard).toEqual([{ resource: 'users', id: user.id }]);
});

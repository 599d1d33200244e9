import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { UNDO_HEADER } from '@contract/history';
import { fileForm } from '../support/client';
import { openPortal } from '../support/portal';

const { as, make, clock, database, id } = await openPortal();
const manager = await as('manager');

const sheet = (header: string, count: number, row: (index: number) => string) =>
  fileForm('list.csv', [header, ...Array.from({ length: count }, (_, index) => row(index))].join('\n'), {
    commit: 'true',
  });
const tally = ({ body }: any) =>
  body.import.rows.reduce(
    (counts: any, { outcome }: any) => ({ ...counts, [outcome]: (counts[outcome] ?? 0) + 1 }),
    {},
  );
const undo = ({ headers }: any) => manager.must(`/batches/${headers[UNDO_HEADER.toLowerCase()]}/undo`);
const host = (index: number) => `10.1.${index >> 8}.${index & 255}`;

test('many assets are added and corrected in sets, each with its history, and both can be undone', async () => {
  const customer = await make.customer();
  const path = `/customers/${customer.id}/assets/import`;
  const all = async () => (await manager.read(`/assets?customerId=${customer.id}&limit=1000`)).assets;
  const seen: unknown[] = [];
  let isDone = false;
  const adding = manager
    .post(
      path,
      sheet('Address,Owner,Tags', 300, (index) => `${host(index)},${index % 2 ? 'Ops' : ''},"a,b"`),
    )
    .finally(() => (isDone = true));
  while (!isDone) seen.push((await sleep(10).then(() => manager.read('/importprogress'))).progress);
  expect(tally(await adding)).toEqual({ created: 300 });
  expect(seen).toContainEqual({ done: expect.toSatisfy((done) => done > 0 && done < 300), total: 300 });
  expect((await manager.read('/importprogress')).progress).toBeNull();

  const corrected = await manager.post(
    path,
    sheet('Address,Owner,Criticality', 40, (index) => `${host(index)},Ops,${index === 1 ? 'High' : ''}`),
  );
  expect(tally(corrected)).toEqual({ updated: 21, skipped: 19 });
  const at = async (index: number) => (await all()).find(({ address }: any) => address === host(index));
  expect([await at(0), await at(1)]).toMatchObject([
    { owner: 'Ops', criticality: 'medium', tags: ['a', 'b'], version: 2 },
    { owner: 'Ops', criticality: 'high', version: 2 },
  ]);
  const { changes } = await manager.read(`/changes?recordId=${(await at(0)).id}`);
  expect(changes.map(({ through, fields }: any) => [through, fields.owner])).toEqual([
    ['import', { from: '', to: 'Ops' }],
    ['import', undefined],
  ]);

  expect(await undo(corrected)).toMatchObject({ undone: 21, left: [] });
  await manager.must(`/assets/${(await at(150)).id}`, { owner: 'Mine' });
  expect(await undo(await adding)).toMatchObject({ undone: 299, left: [{ name: host(150) }] });
  expect(await all()).toMatchObject([{ owner: 'Mine' }]);
});

test('of two imports of past findings at once, one brings them all, into one assessment', async () => {
  const { projectId, customerId } = await make.assessment({ stage: 'unscheduled' });
  const send = () =>
    manager.post(
      `/projects/${projectId}/findings/import`,
      sheet('Title,Severity,Found on', 400, (index) => `Flaw ${index},High,2024-01-05`),
    );
  const both = await Promise.all([send(), send()]);
  expect(both.map(tally)).toEqual(expect.arrayContaining([{ created: 400 }, { skipped: 400 }]));
  const { assessments } = await manager.read(`/assessments?customerId=${customerId}&stage=closed`);
  expect(assessments).toMatchObject([{ findingCount: 400 }]);
});

test('a row without a reference is not given one that a later row brings', async () => {
  const { projectId } = await make.assessment({ customerId: (await make.customer()).id, stage: 'unscheduled' });
  const rows = sheet(
    'Title,Severity,Found on,Reference',
    60,
    (at) => `Flaw ${at},Low,2024-01-05,${at === 59 ? 'F-001' : ''}`,
  );
  expect(tally(await manager.post(`/projects/${projectId}/findings/import`, rows))).toEqual({ created: 60 });
  const { findings } = await manager.read(`/findings?projectId=${projectId}&limit=100`);
  expect(new Set(findings.map(({ reference }: any) => reference)).size).toBe(60);
});

test('an import that went down with its process does not hold its place', async () => {
  const customer = await make.customer();
  await database.executeSql('insert into running_imports values ($1, gen_random_uuid(), $2, 1, 2, $3)', [
    `POST /customers/:id/assets/import ${customer.id}`,
    id('manager'),
    clock.now(),
  ]);
  const waiting = manager.post(`/customers/${customer.id}/assets/import`, sheet('Address', 2, host));
  clock.advance(20_000);
  expect(tally(await waiting)).toEqual({ created: 2 });
});

test('an overlong cell refuses its row alone', async () => {
  const rows = sheet('Address,Owner', 2, (index) => `${host(index)},${'9'.repeat(index * 50_000)}`);
  const { body } = await manager.post(`/customers/${(await make.customer()).id}/assets/import`, rows);
  expect(body.import.rows).toMatchObject([
    { outcome: 'created' },
    { outcome: 'failed', message: 'Owner: Use at most 10,000 characters.' },
  ]);
});

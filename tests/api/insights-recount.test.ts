import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { arrayContains, eq, isNotNull } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { DAY_MS } from '@contract/constants';
import { FINDING_STATUSES } from '@contract/lifecycles/findings';
import { SEVERITIES } from '@contract/severity';
import { readArchive } from '@server/cli/backup/archive';
import { loadSnapshot, writeSnapshot } from '@server/cli/backup/snapshot';
import { deadlineMoves } from '@server/schema/deadlines';
import { findingRevisions, findings, findingStatusEvents } from '@server/schema/findings';
import { firm } from '@server/schema/firm';
import { markTotals } from '@server/schema/insights';
import { users } from '@server/schema/users';
import { fileForm } from '../support/client';
import { PAST_PROJECTS } from '../support/exports';
import { openPortal } from '../support/portal';
import { recounter } from '../support/recount';

const portal = await openPortal();
const { as, id, clock } = portal;
const { db } = portal.database;
const admin = await as('admin');
const { password } = portal.account('admin');

let seed = 20260412;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)]!;
const someDay = () => portal.day(30 - Math.floor(random() * 500));
// Few hours, so that writes tie, and near midnight, so that the time zone decides the day and the month.
function someMoment() {
  const day = pick([someDay(), `${someDay().slice(0, 8)}01`]);
  return `${day}T${pick(['00:00:00.000', '02:00:00.000', '23:59:59.999'])}Z`;
}

/** The narrowest readers ask first, while the most is left to be counted. */
const READERS = ['customer-member', 'customer-admin', 'engineer', 'vendor-admin', 'manager'];

async function expectRecount(readers = READERS) {
  const recount = await recounter(db);
  const now = Date.parse(clock.now()) / 1000;
  for (const reader of readers) {
    const client = await as(reader);
    const seen: any[] = (await client.read('/findings?limit=1000')).findings;
    const { projectId, customerId } = pick(seen) ?? {};
    const scopes: [string, any[]][] = [['', seen]];
    if (projectId)
      scopes.unshift(
        [`/projects/${projectId}`, seen.filter((each) => each.projectId === projectId)],
        [`/customers/${customerId}`, seen.filter((each) => each.customerId === customerId)],
      );
    for (const [path, counted] of scopes) {
      for (const ts of [undefined, Math.min(now, Date.parse(someMoment()) / 1000)]) {
        const { insights } = await client.read(`${path}/insights${ts ? `?ts=${ts}` : ''}`);
        const ids = counted.map((each) => each.id);
        expect(insights, `${reader} at ${path}/insights`).toEqual(recount(ids, ts ?? now));
      }
    }
  }
}

async function writeAtRandom() {
  const published = await db
    .select()
    .from(findings)
    .where(isNotNull(findings.publishedAt))
    .orderBy(findings.createdAt, findings.number);
  const { id: findingId, customerId } = pick(published);
  const at = someMoment();
  const own = { findingId, customerId, createdAt: at };
  const addStatus = () =>
    db
      .insert(findingStatusEvents)
      .values({ ...own, status: pick([...FINDING_STATUSES, 'fixed']), undated: random() < 0.2 });
  await pick<() => Promise<unknown>>([
    ...Array(3).fill(addStatus),
    () =>
      db.insert(findingRevisions).values({
        ...{ ...own, title: 'Again', imageIds: [], publishedAt: pick([at, at, null]), dueOn: pick([someDay(), null]) },
        ...{ severity: pick(SEVERITIES), category: pick(['', 'Patching', 'a: "b", {c}', 'NULL']) },
      }),
    () =>
      db.insert(deadlineMoves).values({
        ...{ ...own, decidedAt: at, status: pick(['approved', 'approved', 'declined'] as const) },
        ...{ isExtension: random() < 0.5, formerDueOn: someDay(), dueOn: someDay() },
      }),
    () => db.update(findings).set({ publishedAt: at }).where(eq(findings.id, findingId)),
    () => db.update(deadlineMoves).set({ dueOn: someDay() }).where(eq(deadlineMoves.findingId, findingId)),
    () => db.delete(findingStatusEvents).where(eq(findingStatusEvents.findingId, findingId)),
  ])();
}

test('whatever is written to findings’ histories, each reader’s insights equal a recount', async () => {
  for (const timeZone of ['UTC', 'UTC', 'Pacific/Auckland', 'Pacific/Auckland', 'America/Sao_Paulo']) {
    await db.update(firm).set({ timeZone });
    for (let write = 0; write < 40; write += 1) await writeAtRandom();
    await expectRecount();
  }
});

test('writes and reads at the same time leave the totals right', async () => {
  const manager = await as('manager');
  await Promise.all(Array.from({ length: 20 }, () => writeAtRandom().then(() => manager.read('/insights'))));
  await expectRecount(['manager']);
});

test('they follow new deadlines, an import and its undo, a merge, a deletion, its undo and a purge', async () => {
  const step = async (path: string, body?: object) => {
    const reply = await admin.must(path, body);
    await portal.runJobs();
    await expectRecount(['vendor-admin', 'manager']);
    return reply;
  };
  const days = { critical: 1, high: 2, medium: 3, low: 4 };
  expect((await step(`/customers/${id('alder')}/deadlines`, { ...days, applyToOpen: true })).moved).toBeGreaterThan(0);

  const brought = (await step('/imports', fileForm('export', await PAST_PROJECTS['sysreptor-project']!('Newcomer'))))
    .import;
  const published = async () => (await admin.read('/insights')).insights.published;
  const before = await published();
  await step(`/imports/${brought.id}/commit`);
  expect(await published()).toBe(before + 1);
  await step(`/imports/${brought.id}/undo`);
  await step(`/customers/${id('cartwheel')}/merge`, { intoId: id('alder') });

  const deletion = async () => (await admin.read('/deletions?q=Alder')).deletions[0].id;
  await step('/deletions', { companyId: id('alder'), password });
  expect(await published()).toBeLessThan(before);
  await step(`/deletions/${await deletion()}/undo`);
  expect(await published()).toBe(before);
  await step('/deletions', { companyId: id('alder'), password });
  await step(`/deletions/${await deletion()}/purge`, { password });
});

test('they follow the clock when nothing is written', async () => {
  clock.advance(40 * DAY_MS);
  await expectRecount(['manager']);
});

test('they are right after a restore, of a backup of now and of one of the first release', async () => {
  const [present, released] = ['present-', 'released-'].map((name) => mkdtempSync(join(portal.dataDir, name)));
  await writeSnapshot(portal.database, present!);
  await readArchive('tests/fixtures/format-2.backup', released!);
  for (const folder of [present!, released!]) {
    await loadSnapshot(portal.database, folder);
    expect(await db.$count(markTotals)).toBe(0);
    const [manager] = await db
      .select()
      .from(users)
      .where(arrayContains(users.roles, ['manager']));
    await expectRecount([manager!.id]);
    expect(await db.$count(markTotals)).toBeGreaterThan(10);
  }
});

import { setImmediate } from 'node:timers/promises';
import { count, eq, inArray, ne, sql, type SQL } from 'drizzle-orm';
import type { ScanChanges } from '@contract/schemas/scans';
import type { Db } from '../../platform/database/database';
import { allOf, among } from '../../platform/database/sql';
import type { Job } from '../../platform/jobs/job';
import { newestScanFirst, observations, scans, scanSubjects, type ScanRow } from '../../schema/scans';
import { observationResource, scanResource } from './resources';

export const BATCH_SUBJECTS = 10;

export const COLUMNS = sql.raw(
  'id, created_at, scan_id, customer_id, project_id, subject, rule_id, title, severity, host, place, port, protocol, service, change, status, finding_id, search_text',
);
export const ownerOf = (scan: ScanRow, now: string): SQL =>
  sql`${now}::timestamptz, ${scan.id}::uuid, ${scan.customerId}::uuid, ${scan.projectId}::uuid`;

type Side = '<' | '>';

const isFinished = ({ scannedAt, sequence }: ScanRow, side?: Side): SQL =>
  allOf(
    eq(scans.status, 'done'),
    side &&
      sql`(${scans.scannedAt}, ${scans.sequence}) ${sql.raw(side)} (${scannedAt}::timestamptz, ${sequence}::bigint)`,
  );

/** The finished scans of its project, or those that ran before or after it. */
export const finishedScans = (scan: ScanRow, side?: Side): SQL =>
  allOf(eq(scans.projectId, scan.projectId), isFinished(scan, side));

/** Their latest word on an observation. Its id implies the project, and naming that too makes for a slower plan. */
export const latestOf = (id: SQL, scan: ScanRow, side?: Side): SQL =>
  sql`(select word.* from observations word join scans on scans.id = word.scan_id and ${isFinished(scan, side)}
    where word.id = ${id} order by ${newestScanFirst} limit 1)`;

/** Records as gone what was there at the last look, within the hosts and ports that this scan covered. */
export function insertGone(tx: Db, scan: ScanRow, now: string, subjects: string[]): Promise<unknown> {
  const wasTried = scan.triedPorts
    ? sql`exists (select from jsonb_array_elements(${JSON.stringify(scan.triedPorts)}::text::jsonb -> latest.protocol) span where latest.port between (span ->> 0)::int and (span ->> 1)::int)`
    : sql`true`;
  const select = sql`
    select latest.id, ${ownerOf(scan, now)}, subject, rule_id, title, severity, host, place, port, protocol, service, 'gone', status, finding_id, search_text
    from (select id from observations where ${allOf(eq(observations.projectId, scan.projectId), inArray(observations.subject, subjects))}
      group by id having not bool_or(scan_id = ${scan.id})) missed
    join lateral ${latestOf(sql`missed.id`, scan, '<')} latest on latest.change <> 'gone' and ${wasTried}`;
  return observationResource.stage(tx, { columns: COLUMNS, select });
}

const rowsOf = (scan: ScanRow, subjects: string[]): SQL =>
  allOf(
    eq(observations.projectId, scan.projectId),
    inArray(observations.subject, subjects),
    eq(observations.scanId, scan.id),
  );

/** Says anew what is new in a scan, and drops what had already gone before it. */
export async function compareAgain(tx: Db, scan: ScanRow, subjects: string[]): Promise<void> {
  const before = sql`(select change from ${latestOf(sql`observations.id`, scan, '<')} latest)`;
  const change = sql`case when ${before} <> 'gone' then 'still' else 'new' end`;
  const own = rowsOf(scan, subjects);
  await observationResource.touchMany(
    tx,
    allOf(own, ne(observations.change, 'gone'), ne(observations.change, change)),
    { change },
  );
  await observationResource.unstage(tx, allOf(own, eq(observations.change, 'gone'), sql`${before} = 'gone'`));
}

/** What a later scan has spoken of is neither back nor worse in an earlier one, so its verdict holds. */
export function takeLaterVerdicts(tx: Db, scan: ScanRow, subjects: string[]): Promise<void> {
  const later = latestOf(sql`observations.id`, scan, '>');
  return observationResource.touchMany(
    tx,
    allOf(rowsOf(scan, subjects), sql`(select status from ${later} later) <> ${observations.status}`),
    { status: sql`(select status from ${later} later)`, findingId: sql`(select finding_id from ${later} later)` },
  );
}

export async function changesOf(db: Db, scanId: string): Promise<ScanChanges> {
  const counts = await db
    .select({ change: observations.change, rows: count() })
    .from(observations)
    .where(eq(observations.scanId, scanId))
    .groupBy(observations.change);
  return { new: 0, still: 0, gone: 0, ...Object.fromEntries(counts.map(({ change, rows }) => [change, rows])) };
}

/** An older file changes what the scans after it found new or gone. Each builds on the one before. */
export const compareLaterScans: Job = {
  name: 'compare-later-scans',
  lane: 'import',
  on: ['scan.done'],
  async run({ db, now, runtime }, { id }) {
    const [added] = await db.select().from(scans).where(eq(scans.id, id));
    if (!added) return;
    const itsSubjects = among(scanSubjects.subject, scanSubjects.subject, eq(scanSubjects.scanId, id));
    const later = await db.select().from(scans).where(finishedScans(added, '>')).orderBy(newestScanFirst);
    for (const scan of later.toReversed()) {
      const shared = await db
        .select()
        .from(scanSubjects)
        .where(allOf(eq(scanSubjects.scanId, scan.id), itsSubjects));
      if (shared.length === 0) continue;
      for (let start = 0; start < shared.length; start += BATCH_SUBJECTS) {
        const batch = shared.slice(start, start + BATCH_SUBJECTS);
        await runtime.database.transaction(async (tx) => {
          // Two older files take turns.
          await tx.select({ id: scans.id }).from(scans).where(eq(scans.id, scan.id)).for('no key update');
          await compareAgain(
            tx,
            scan,
            batch.map(({ subject }) => subject),
          );
          await insertGone(
            tx,
            scan,
            now,
            batch.flatMap(({ subject, isUnfinished }) => (isUnfinished ? [] : subject)),
          );
        });
        await setImmediate();
      }
      await scanResource.touch(db, eq(scans.id, scan.id), { changes: await changesOf(db, scan.id) });
    }
  },
};

import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { setImmediate } from 'node:timers/promises';
import { count, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { ScanChanges } from '@contract/schemas/scans';
import { SEVERITIES_ASCENDING } from '@contract/severity';
import type { Context } from '../../platform/context';
import type { Db } from '../../platform/database/database';
import { allOf } from '../../platform/database/sql';
import { observationDetails, observations, scans, scanSubjects, type ScanRow } from '../../schema/scans';
import type { ReadScan } from './parse-task';
import { observationResource, scanResource } from './resources';

// Each batch is a short transaction of its own: a long one would hold the embedded database's only connection.
const BATCH_ROWS = 150;
const BATCH_CHARACTERS = 200_000;
const BATCH_SUBJECTS = 10;

class Cancelled extends Error {}

const COLUMNS = sql.raw(
  'id, created_at, scan_id, customer_id, project_id, sequence, subject, rule_id, title, severity, host, place, port, protocol, service, change, status, finding_id, search_text',
);
const ownerOf = (scan: ScanRow, now: string): SQL =>
  sql`${now}::timestamptz, ${scan.id}::uuid, ${scan.customerId}::uuid, ${scan.projectId}::uuid, ${scan.sequence}::bigint`;

/** The latest word of another, finished scan on an observation. */
const latestOf = (
  id: SQL,
): SQL => sql`(select earlier.* from observations earlier join scans on scans.id = earlier.scan_id and scans.status = 'done'
  where earlier.id = ${id} order by earlier.sequence desc limit 1)`;

const rankOf = (severity: SQL): SQL => sql`array_position(${`{${SEVERITIES_ASCENDING.join()}}`}::text[], ${severity})`;
/** A verdict carries over, but not to a result that has got worse, or that is back after its finding was fixed. */
const verdictStands = sql`case latest.status
  when 'promoted' then (select status from findings where id = latest.finding_id) is distinct from 'fixed' and ${rankOf(sql`seen.severity`)} <= ${rankOf(sql`latest.severity`)}
  when 'dismissed' then ${rankOf(sql`seen.severity`)} <= ${rankOf(sql`latest.severity`)} end`;

/** The lines go to the database as they are: parsing them here would cost as much as storing them. */
function insertLines(tx: Db, scan: ScanRow, now: string, lines: string[]): Promise<unknown> {
  const ctes = sql`
    with seen as (select * from jsonb_to_recordset(${`[${lines.join()}]`}::text::jsonb)
      as seen(id uuid, subject text, "ruleId" text, title text, severity text, host text, place text, port int, protocol text, service text, details jsonb, "likeId" uuid)),
    texts as (insert into observation_details (scan_id, customer_id, id, details, like_id) select ${scan.id}::uuid, ${scan.customerId}::uuid, id, details, "likeId" from seen)`;
  const select = sql`
    select seen.id, ${ownerOf(scan, now)}, seen.subject, "ruleId", seen.title, seen.severity, seen.host, seen.place, seen.port, seen.protocol, seen.service,
      case when latest.change <> 'gone' then 'still' else 'new' end, 
      case when ${verdictStands} then latest.status else 'new' end, case when ${verdictStands} then latest.finding_id end,
      fold(concat_ws(E'\\n', seen.title, seen.host, seen.place, "ruleId"))
    from seen left join lateral ${latestOf(sql`seen.id`)} latest on true`;
  return observationResource.stage(tx, { ctes, columns: COLUMNS, select });
}

/** Records as gone what was there at the last look, within the hosts and ports that this scan covered. */
function insertGone(
  tx: Db,
  scan: ScanRow,
  now: string,
  subjects: string[],
  ports: ReadScan['ports'],
): Promise<unknown> {
  const wasTried = ports
    ? sql`exists (select from jsonb_array_elements(${JSON.stringify(ports)}::text::jsonb -> latest.protocol) span where latest.port between (span ->> 0)::int and (span ->> 1)::int)`
    : sql`true`;
  const select = sql`
    select latest.id, ${ownerOf(scan, now)}, subject, rule_id, title, severity, host, place, port, protocol, service, 'gone', status, finding_id, search_text
    from (select id from observations where ${allOf(eq(observations.projectId, scan.projectId), inArray(observations.subject, subjects))}
      group by id having not bool_or(scan_id = ${scan.id})) missed
    join lateral ${latestOf(sql`missed.id`)} latest on latest.change <> 'gone' and ${wasTried}`;
  return observationResource.stage(tx, { columns: COLUMNS, select });
}

/** Removes what an import that failed or was cut short has stored. None of it was ever shown. */
export async function discardStored({ db }: Context, scanId: string): Promise<void> {
  const someOf = (table: typeof observations | typeof observationDetails): SQL => {
    const ofScan = eq(table.scanId, scanId);
    return allOf(ofScan, inArray(table.id, db.select({ id: table.id }).from(table).where(ofScan).limit(2000)));
  };
  const details = () => db.delete(observationDetails).where(someOf(observationDetails));
  while ((await details().returning({ id: observationDetails.id })).length > 0) await setImmediate();
  while ((await observationResource.unstage(db, someOf(observations))) > 0) await setImmediate();
  await db.delete(scanSubjects).where(eq(scanSubjects.scanId, scanId));
}

/** Stores a scan's observations, hidden until it is done. Returns nothing if it was cancelled meanwhile. */
export async function storeScan(
  { db, now, runtime }: Context,
  scan: ScanRow,
  { subjects, ports }: ReadScan,
  path: string,
): Promise<ScanChanges | undefined> {
  async function step(progress: number, write: (tx: Db) => Promise<unknown>): Promise<void> {
    await runtime.database.transaction(async (tx) => {
      // Nothing here counts until the scan is done, and that commit flushes all before it.
      await tx.execute(sql`set local synchronous_commit = off`);
      const isRunning = allOf(eq(scans.id, scan.id), eq(scans.status, 'running'));
      const running = await scanResource.touch(tx, isRunning, { progress: Math.min(99, Math.floor(progress)) });
      if (running.length === 0) throw new Cancelled();
      await write(tx);
    });
    await setImmediate();
  }

  const { size } = await stat(path);
  let [lines, batchCharacters, characters]: [string[], number, number] = [[], 0, 0];
  async function flush(): Promise<void> {
    characters += batchCharacters;
    if (lines.length > 0) await step((90 * characters) / size, (tx) => insertLines(tx, scan, now, lines));
    [lines, batchCharacters] = [[], 0];
  }

  try {
    for await (const line of createInterface({ input: createReadStream(path) })) {
      batchCharacters += line.length;
      if (lines.push(line) >= BATCH_ROWS || batchCharacters >= BATCH_CHARACTERS) await flush();
    }
    await flush();
    const isFirst =
      (await db.$count(scans, allOf(eq(scans.projectId, scan.projectId), eq(scans.status, 'done')))) === 0;
    const stride = isFirst ? BATCH_ROWS : BATCH_SUBJECTS;
    for (let start = 0; start < subjects.length; start += stride) {
      const batch = subjects.slice(start, start + stride);
      await step(90 + (10 * start) / subjects.length, async (tx) => {
        await tx
          .insert(scanSubjects)
          .values(
            batch.map(({ subject, host, ip }) => ({ subject, host, ip, scanId: scan.id, customerId: scan.customerId })),
          );
        if (!isFirst)
          await insertGone(
            tx,
            scan,
            now,
            batch.flatMap(({ subject, isUnfinished }) => (isUnfinished ? [] : subject)),
            ports,
          );
      });
    }
  } catch (error) {
    if (error instanceof Cancelled) return undefined;
    throw error;
  }
  const counts = await db
    .select({ change: observations.change, rows: count() })
    .from(observations)
    .where(eq(observations.scanId, scan.id))
    .groupBy(observations.change);
  return { new: 0, still: 0, gone: 0, ...Object.fromEntries(counts.map(({ change, rows }) => [change, rows])) };
}

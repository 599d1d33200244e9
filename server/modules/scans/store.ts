import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { eq, inArray, sql, type SQL } from 'drizzle-orm';
import { SEVERITIES_ASCENDING } from '@contract/severity';
import type { Context } from '../../platform/context';
import type { Db } from '../../platform/database/database';
import { allOf } from '../../platform/database/sql';
import { observationDetails, observations, scans, scanSubjects, type ScanRow } from '../../schema/scans';
import {
  BATCH_SUBJECTS,
  changesOf,
  COLUMNS,
  compareAgain,
  finishedScans,
  insertGone,
  latestOf,
  ownerOf,
  takeLaterVerdicts,
} from './compare';
import { linesOf } from './growing-file';
import { idOfLine, OBSERVATIONS_FILE, REPEATS_FILE, type ParsedScan } from './parse-task';
import { observationResource, scanResource } from './resources';

// Each batch is a short transaction of its own: a long one would hold the embedded database's only connection.
const BATCH_ROWS = 250;
const BATCH_CHARACTERS = 350_000;

class Cancelled extends Error {}

const rankOf = (severity: SQL): SQL => sql`array_position(${`{${SEVERITIES_ASCENDING.join()}}`}::text[], ${severity})`;
/** A verdict carries over, but not to a result that has got worse, or that is back after its finding was fixed. */
const verdictStands = sql`case latest.status
  when 'promoted' then (select status from findings where id = latest.finding_id) is distinct from 'fixed' and ${rankOf(sql`seen.severity`)} <= ${rankOf(sql`latest.severity`)}
  when 'dismissed' then ${rankOf(sql`seen.severity`)} <= ${rankOf(sql`latest.severity`)} end`;

/**
 * The lines go to the database as they are: parsing them here would cost as much as storing them. The scan's date is
 * not known yet, so they are compared as the newest.
 */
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
    from seen left join lateral ${latestOf(sql`seen.id`, scan)} latest on true`;
  return observationResource.stage(tx, { ctes, columns: COLUMNS, select });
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

async function replaceLines(tx: Db, scan: ScanRow, now: string, lines: string[]): Promise<void> {
  const ids = lines.map(idOfLine);
  const those = (table: typeof observations | typeof observationDetails): SQL =>
    allOf(eq(table.scanId, scan.id), inArray(table.id, ids));
  await tx.delete(observationDetails).where(those(observationDetails));
  await observationResource.unstage(tx, those(observations));
  await insertLines(tx, scan, now, lines);
}

async function* batchesOf(source: AsyncIterable<string[]>): AsyncGenerator<{ lines: string[]; characters: number }> {
  let batch = { lines: [] as string[], characters: 0 };
  for await (const lines of source)
    for (const line of lines) {
      batch.characters += line.length;
      if (batch.lines.push(line) < BATCH_ROWS && batch.characters < BATCH_CHARACTERS) continue;
      yield batch;
      batch = { lines: [], characters: 0 };
    }
  if (batch.lines.length > 0) yield batch;
}

/**
 * Stores the observations in a folder while `parsing` still writes them, hidden until the scan is done. Returns nothing
 * if the file turned out to be unreadable, or the scan was cancelled.
 */
export async function storeScan(
  { db, now, runtime }: Context,
  scan: ScanRow,
  folder: string,
  parsing: Promise<ParsedScan>,
): Promise<Pick<ScanRow, 'changes' | 'scannedAt' | 'triedPorts'> | undefined> {
  let [isParsed, hasFailed] = [false, false];
  const reading = parsing
    .then(
      (parsed) => ('error' in parsed ? undefined : parsed),
      () => undefined,
    )
    .then((read) => {
      [isParsed, hasFailed] = [true, !read];
      return read;
    });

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

  const path = join(folder, OBSERVATIONS_FILE);
  let [stored, progress] = [0, 0];
  try {
    for await (const { lines, characters } of batchesOf(linesOf(path, () => isParsed))) {
      if (hasFailed) return undefined;
      stored += characters;
      // Until all of it is written, the upload's size is the best guess at how much there is.
      const expected = Math.max((await stat(path)).size, isParsed ? 0 : (scan.size ?? 0));
      progress = Math.max(progress, (90 * stored) / expected);
      await step(progress, (tx) => insertLines(tx, scan, now, lines));
    }
    const read = await reading;
    if (!read) return undefined;
    for await (const { lines } of batchesOf(linesOf(join(folder, REPEATS_FILE))))
      await step(90, (tx) => replaceLines(tx, scan, now, lines));
    const { subjects } = read;
    const facts = { scannedAt: read.scannedAt ?? scan.runAt ?? scan.createdAt, triedPorts: read.ports };
    const dated = { ...scan, ...facts };
    const isFirst = (await db.$count(scans, finishedScans(scan))) === 0;
    const isNewest = (await db.$count(scans, finishedScans(dated, '>'))) === 0;
    const stride = isFirst ? BATCH_ROWS : BATCH_SUBJECTS;
    for (let start = 0; start < subjects.length; start += stride) {
      const batch = subjects.slice(start, start + stride);
      await step(90 + (10 * start) / subjects.length, async (tx) => {
        await tx
          .insert(scanSubjects)
          .values(batch.map((each) => ({ ...each, scanId: scan.id, customerId: scan.customerId })));
        if (!isNewest) {
          const names = batch.map(({ subject }) => subject);
          await compareAgain(tx, dated, names);
          await takeLaterVerdicts(tx, dated, names);
        }
        if (!isFirst)
          await insertGone(
            tx,
            dated,
            now,
            batch.flatMap(({ subject, isUnfinished }) => (isUnfinished ? [] : subject)),
          );
      });
    }
    return { ...facts, changes: await changesOf(db, scan.id) };
  } catch (error) {
    if (error instanceof Cancelled) return undefined;
    throw error;
  }
}

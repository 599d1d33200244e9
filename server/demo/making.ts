import { sql } from 'drizzle-orm';
import type { Runtime } from '../platform/context';
import type { Db } from '../platform/database/database';
import { hasTable, lockName, rowsOf, theRow } from '../platform/database/sql';
import { createAccounts } from './accounts';
import { addFirmAndPeople, STAGES } from './seed';
import { advance, noProgress, required, type Progress } from './world';

// Each stage commits together with the progress, so a start that is cut short is taken up by the next.
// The table exists only until the last stage.

const saveProgress = (tx: Db, progress: Progress): Promise<unknown> =>
  tx.execute(sql`update derived.unfinished_demo set progress = ${JSON.stringify(progress)}`);

export const isUnfinishedDemo = (db: Db): Promise<boolean> => hasTable(db, 'derived', 'unfinished_demo');

/** Makes the sample firm's companies and people. */
export async function foundDemo(runtime: Runtime): Promise<void> {
  const accounts = await createAccounts(runtime.config);
  const start = noProgress(await runtime.today());
  await runtime.database.transaction(async (tx) => {
    await tx.execute(sql`create table derived.unfinished_demo as select '' as progress`);
    const founded = await advance(runtime, tx, start, (world) => addFirmAndPeople(world, accounts));
    await saveProgress(tx, { ...founded, stagesDone: 0 });
  });
}

async function playNextStage(runtime: Runtime, tx: Db): Promise<Progress | undefined> {
  await lockName(tx, 'demo');
  if (!(await isUnfinishedDemo(tx))) return undefined;
  const saved = theRow(await rowsOf<{ progress: string }>(tx, sql`select progress from derived.unfinished_demo`));
  const before = JSON.parse(saved.progress) as Progress;
  const progress = await advance(runtime, tx, before, required(STAGES[before.stagesDone], 'further stage'));
  if (progress.stagesDone < STAGES.length) await saveProgress(tx, progress);
  else await tx.execute(sql`drop table derived.unfinished_demo`);
  return progress;
}

/** Plays the stages that are left, while `goesOn` says so before each. Returns the records' ids by their keys. */
export async function fillDemo(runtime: Runtime, goesOn?: () => Promise<boolean>): Promise<Progress['ids']> {
  let ids: Progress['ids'] = {};
  while (!goesOn || (await goesOn())) {
    const progress = await runtime.database.transaction((tx) => playNextStage(runtime, tx));
    if (!progress) break;
    ({ ids } = progress);
  }
  return ids;
}

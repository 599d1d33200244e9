import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setImmediate } from 'node:timers/promises';
import { eq } from 'drizzle-orm';
import { teamProjectScope } from '../../access/projects';
import { scanScope } from '../../access/scans';
import type { Context, Work } from '../../platform/context';
import type { StoredFile } from '../../platform/files';
import type { Job } from '../../platform/jobs/job';
import { observations, type ScanRow } from '../../schema/scans';
import type { RawObservation } from './formats/format';
import { parseTask } from './parse-task';
import { scanResource } from './resources';

// Each batch is its own short statement: one long transaction would hold the embedded database's only connection.
const BATCH_ROWS = 200;
const UPKEEP_AFTER_ROWS = 5000;

export async function addScan(work: Work, projectId: string, name: string, file: StoredFile): Promise<ScanRow> {
  const { customerId } = await teamProjectScope.load(work, projectId);
  return scanResource.insert(work, { ...file, name, projectId, customerId, createdById: work.actor.userId });
}

async function storeObservations({ db, now }: Context, scan: ScanRow, path: string): Promise<void> {
  const owner = { scanId: scan.id, projectId: scan.projectId, customerId: scan.customerId, createdAt: now };
  let batch: (typeof observations.$inferInsert)[] = [];
  let position = 0;
  for await (const line of createInterface({ input: createReadStream(path) })) {
    batch.push({ ...(JSON.parse(line) as RawObservation), ...owner, position: position++ });
    if (batch.length < BATCH_ROWS) continue;
    await db.insert(observations).values(batch);
    batch = [];
    await setImmediate();
  }
  if (batch.length > 0) await db.insert(observations).values(batch);
}

function settle(
  context: Context,
  id: string,
  changes: Partial<ScanRow> & Pick<ScanRow, 'status'>,
): Promise<ScanRow | undefined> {
  return context.transact(async (work) => {
    const scan = await scanScope.lock(work, id);
    if (scan.status !== 'queued' && scan.status !== 'running') return undefined;
    // An attempt that was cut short may have left some behind.
    if (changes.status !== 'done') await work.db.delete(observations).where(eq(observations.scanId, id));
    return scanResource.save(
      work,
      scan,
      { ...changes, finishedAt: changes.status === 'running' ? null : work.now },
      changes.status,
    );
  });
}

export const importScan: Job = {
  name: 'import-scan',
  lane: 'import',
  on: ['scan.created'],
  async run(context, { id }) {
    const { files, children, database } = context.runtime;
    const scan = await settle(context, id, { status: 'running' });
    if (!scan) return;
    await files.withScratch(async (folder) => {
      const target = join(folder, 'observations.jsonl');
      const parsed = await children.run(parseTask, { source: await files.localPath(scan.storageKey), target });
      if ('error' in parsed) return void (await settle(context, id, { status: 'failed', ...parsed }));
      await storeObservations(context, scan, target);
      if (parsed.summary.observations > UPKEEP_AFTER_ROWS) await database.upkeep();
      await settle(context, id, { status: 'done', ...parsed });
    });
  },
  giveUp: async (context, { id }, reason) =>
    void (await settle(context, id, { status: 'failed', error: `The import broke off: ${reason}` })),
};

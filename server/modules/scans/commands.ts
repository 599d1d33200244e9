import { setImmediate } from 'node:timers/promises';
import { t } from '@contract/i18n';
import { scanLifecycle } from '@contract/lifecycles/scans';
import type { Matching } from '@contract/schemas/scans';
import { teamProjectScope } from '../../access/projects';
import { scanScope } from '../../access/scans';
import type { Context, Work } from '../../platform/context';
import { conflict } from '../../platform/errors';
import type { StoredFile } from '../../platform/files';
import { nextState } from '../../platform/moves';
import type { ScanRow } from '../../schema/scans';
import { parseTask } from './parse-task';
import { scanResource } from './resources';
import { discardStored, storeScan } from './store';

const ANALYZE_AFTER_ROWS = 5000;
// The usual sample, five times this one, holds the embedded database for 150 ms.
const ANALYZE =
  'set local default_statistics_target = 20; analyze observations (scan_id, change, status), scan_subjects';

export async function addScan(work: Work, projectId: string, name: string, file: StoredFile): Promise<ScanRow> {
  const { customerId } = await teamProjectScope.load(work, projectId);
  return scanResource.insert(work, { ...file, name, projectId, customerId, createdById: work.actor.userId }, 'queued');
}

export async function cancelScan(work: Work, id: string): Promise<ScanRow> {
  const scan = await scanScope.lock(work, id);
  return scanResource.save(
    work,
    scan,
    { status: nextState(scanLifecycle, 'cancel', scan.status, work.actor), finishedAt: work.now },
    'cancelled',
  );
}

export async function matchColumns(work: Work, id: string, { mapping, ...given }: Matching): Promise<ScanRow> {
  const scan = await scanScope.lock(work, id);
  const status = nextState(scanLifecycle, 'matchColumns', scan.status, work.actor);
  if (!scan.columns) throw conflict(t('This file did not fail for want of a column matching.'));
  const severities = { ...(mapping.severity === scan.mapping?.severity && scan.severities), ...given.severities };
  const asked = { error: null, columns: null, unclearSeverities: [] };
  return scanResource.save(work, scan, { status, mapping, severities, ...asked, finishedAt: null }, 'queued');
}

/** Moves on a scan that has not ended, and returns nothing for one that has. */
export async function advanceScan(
  work: Work,
  id: string,
  changes: Partial<ScanRow> & Pick<ScanRow, 'status'>,
  action: string = changes.status,
): Promise<ScanRow | undefined> {
  const scan = await scanScope.lock(work, id);
  if (scan.status !== 'queued' && scan.status !== 'running') return undefined;
  return scanResource.save(
    work,
    scan,
    { ...changes, progress: null, finishedAt: changes.status === 'running' ? null : work.now },
    action,
  );
}

async function discardUnlessDone(context: Context, id: string): Promise<void> {
  if ((await scanScope.load(context, id)).status !== 'done') await discardStored(context, id);
}

export async function failScan(
  context: Context,
  id: string,
  reason: Pick<ScanRow, 'error'> & Partial<ScanRow>,
): Promise<void> {
  await context.transact((work) => advanceScan(work, id, { ...reason, status: 'failed' }));
  await discardUnlessDone(context, id);
}

/** Reads and stores a scan's file. `withHosts` runs in the one transaction that makes it all visible. */
export async function importScan(
  context: Context,
  id: string,
  withHosts: (work: Work, scan: ScanRow, hosts: string[]) => Promise<unknown>,
): Promise<void> {
  const { files, children, database } = context.runtime;
  const scan = await context.transact((work) => advanceScan(work, id, { status: 'running' }));
  await discardUnlessDone(context, id);
  if (!scan?.storageKey) return;
  const source = await files.localPath(scan.storageKey);
  await files.withScratch(async (folder) => {
    const parsing = children.run(parseTask, {
      source,
      folder,
      projectId: scan.projectId,
      mapping: scan.mapping ?? undefined,
      severities: scan.severities,
      names: scan.run?.names,
    });
    // The folder must outlast the child that writes to it.
    const stored = await storeScan(context, scan, folder, parsing).finally(() => parsing);
    const parsed = await parsing;
    if ('error' in parsed) return failScan(context, id, parsed);
    const { format, summary, subjects } = parsed;
    await setImmediate();
    // The embedded database would otherwise plan its queries for the table as it was.
    if (stored && summary.observations > ANALYZE_AFTER_ROWS) await database.executeSql(ANALYZE);
    await setImmediate();
    const done = await context.transact(async (work) => {
      const finished = stored && (await advanceScan(work, id, { status: 'done', format, summary, ...stored }));
      if (finished)
        await withHosts(
          work,
          finished,
          subjects.map(({ host }) => host),
        );
      return finished;
    });
    if (!done) await discardStored(context, id);
  });
}

import { createReadStream } from 'node:fs';
import { stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setImmediate } from 'node:timers/promises';
import { eq } from 'drizzle-orm';
import { importCalls, type Commit } from '@contract/calls/imports';
import { t } from '@contract/i18n';
import { importLifecycle } from '@contract/lifecycles/imports';
import { inQuotes, listOf } from '@contract/text';
import { loadActor } from '../../access/actors';
import { customerScope } from '../../access/companies';
import { importScope } from '../../access/library';
import { libraryResource } from '../../modules/checklists';
import {
  advanceImport,
  importResource,
  type Line,
  type MovedChecklist,
  type MovedTemplate,
} from '../../modules/imports';
import { contextFor, type Context, type Work } from '../../platform/context';
import { lockName } from '../../platform/database/sql';
import { ApiError, conflict, invalid } from '../../platform/errors';
import type { Module } from '../../platform/module';
import { nextState } from '../../platform/moves';
import { originOf } from '../../platform/origin';
import { recordCommand } from '../../platform/resource/routes';
import { checklists } from '../../schema/checklists';
import { imports, type ImportRow } from '../../schema/imports';
import { fingerprintOf, type Arrival } from './arrival';
import { storeProject } from './store-project';
import { storeTemplates } from './store-templates';

// Each batch is a short transaction of its own: a long one would hold the embedded database's only connection.
const BATCH_TEMPLATES = 25;

async function commit(work: Work, id: string, { customerId, severities }: Commit): Promise<ImportRow> {
  const row = await importScope.lock(work, id);
  const status = nextState(importLifecycle, 'commit', row.status, work.actor);
  if (!row.storageKey) throw conflict(t('An import is kept for a week. Upload the file again.'));
  if (customerId) await customerScope.load(work, customerId);
  const open = row.preview?.unclearSeverities.filter((rating) => rating && !Object.hasOwn(severities, rating)) ?? [];
  if (open.length > 0)
    throw invalid({
      severities: t('Say what {open} {count, plural, one {means} other {mean}}.', {
        open: listOf(open.map((rating) => inQuotes(rating))),
        count: open.length,
      }),
    });
  return importResource.save(
    work,
    row,
    { status, severities, customerId, progress: 0, left: [], error: null },
    'committed',
  );
}

function storeChecklist(
  { context, row }: Arrival,
  { name, credit, steps }: MovedChecklist,
): Promise<{ skipped: number }> {
  const importKey = fingerprintOf(steps.map(({ code, title }) => [code, title]));
  return context.transact(async (work) => {
    await lockName(work.db, 'imports');
    const [earlier] = await work.db.select().from(checklists).where(eq(checklists.importKey, importKey));
    if (!earlier) await libraryResource.insert(work, { name, credit, steps, importKey, importId: row.id }, 'imported');
    return { skipped: Number(earlier !== undefined && earlier.importId !== row.id) };
  });
}

/** Says how many of its items were here already. */
async function storeLines(arrival: Arrival, path: string, folder: string): Promise<number> {
  const { context, row } = arrival;
  const { size } = await stat(path);
  let [skipped, read, shown, batch] = [0, 0, 0, [] as MovedTemplate[]];
  async function flush(): Promise<void> {
    if (batch.length > 0) skipped += (await storeTemplates(arrival, batch)).skipped;
    batch = [];
    const progress = Math.min(99, Math.floor((100 * read) / size));
    if (progress > shown)
      await importResource.touch(context.db, eq(imports.id, row.id), { progress: (shown = progress) });
    await setImmediate();
  }
  for await (const text of createInterface({ input: createReadStream(path) })) {
    const line = JSON.parse(text) as Line;
    read += text.length;
    if (line.kind === 'field') arrival.fields.set(line.field.key, line.field);
    else if (line.kind === 'file') {
      const { base64, ...file } = line;
      arrival.files.set(file.key, { ...file, path: join(folder, file.key) });
      await writeFile(join(folder, file.key), Buffer.from(base64, 'base64'));
    } else if (line.kind === 'template') {
      if (batch.push(line) >= BATCH_TEMPLATES) await flush();
    } else {
      skipped += (await (line.kind === 'project' ? storeProject(arrival, line) : storeChecklist(arrival, line)))
        .skipped;
      await flush();
    }
  }
  await flush();
  return skipped;
}

/** What was stored before it broke off stays, and can be undone. */
async function breakOff(context: Context, id: string, reason: string): Promise<void> {
  await advanceImport(context, id, {
    status: 'done',
    progress: null,
    error: t('Only a part was imported: {reason}', { reason }),
  });
}

async function store(system: Context, id: string, userId: string): Promise<void> {
  const [row] = await system.db.select().from(imports).where(eq(imports.id, id));
  if (!row?.storageKey || !['queued', 'running'].includes(row.status)) return;
  const { runtime } = system;
  const actor = await loadActor(system, userId);
  const context = contextFor(runtime, actor, null, originOf(actor, { through: 'import' }));
  await advanceImport(system, id, { status: 'running' });
  const path = await runtime.files.localPath(row.storageKey);
  const arrival = { context, row, files: new Map(), fields: new Map(), keys: new Map() };
  try {
    const skipped = await runtime.files.withScratch((folder) => storeLines(arrival, path, folder));
    await advanceImport(system, id, { status: 'done', progress: null, skipped });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    await breakOff(system, id, error.message);
  }
}

export const commitFlow: Module = {
  routes: [recordCommand(importResource, importCalls['POST /imports/:id/commit'], { roles: ['admin'] }, commit)],
  jobs: [
    {
      name: 'store-import',
      lane: 'import',
      on: ['import.committed'],
      run: (context, { id, actorId }) => store(context, id, actorId as string),
      giveUp: (context, { id }, reason) => breakOff(context, id, reason),
    },
  ],
};

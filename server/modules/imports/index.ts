import { join } from 'node:path';
import { eq, isNotNull, lt } from 'drizzle-orm';
import { z } from 'zod';
import { importCalls } from '@contract/calls/imports';
import { DAY_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import { importLifecycle } from '@contract/lifecycles/imports';
import { LIMITS } from '@contract/limits';
import { importRecords } from '@contract/records/imports';
import { ROLES } from '@contract/roles';
import { Id } from '@contract/schemas/common';
import { customerScope } from '../../access/companies';
import { importScope } from '../../access/library';
import type { Context } from '../../platform/context';
import { allOf, jsonRows, referenceTo } from '../../platform/database/sql';
import { keepWithRow } from '../../platform/files';
import { erasure, post, read } from '../../platform/http/route';
import { incomingFile } from '../../platform/http/transfer';
import type { Module } from '../../platform/module';
import { nextState } from '../../platform/moves';
import { defineResource } from '../../platform/resource/resource';
import { resourceRoutes } from '../../platform/resource/routes';
import { progressOf } from '../../platform/spreadsheets/running';
import { parseInput } from '../../platform/validation';
import { customers } from '../../schema/companies';
import { imports, type ImportRow } from '../../schema/imports';
import { projects } from '../../schema/projects';
import { users } from '../../schema/users';
import { LINES_FILE, readImportTask } from './task';

export { mapTexts, MOVED_FILE, movedUrl } from './items';
export type * from './items';
export { createPlan } from './plan';

/** What was read holds customers' findings, and must not outlive their erasure by long. */
const KEPT_DAYS = 7;

export const importResource = defineResource(importRecords, {
  scope: importScope,
  keepsHistory: false,
  bookkeeping: ['progress', 'made', 'storageKey'],
  computed: () => ({
    customer: referenceTo(customers, imports.customerId),
    createdBy: referenceTo(users, imports.createdById),
    projects: jsonRows(
      projects,
      { id: projects.id, name: projects.name },
      eq(projects.importId, imports.id),
      projects.name,
    ),
  }),
  exported: ['name', 'status', 'format', 'summary', 'customer', 'createdBy', 'createdAt'],
  can: ({ status, storageKey }, actor) =>
    importLifecycle.open(status, actor).filter((move) => move !== 'commit' || storageKey),
});

export function advanceImport(
  context: Context,
  id: string,
  changes: Partial<ImportRow> & Pick<ImportRow, 'status'>,
): Promise<ImportRow> {
  return context.transact(async (work) =>
    importResource.save(work, await importScope.lock(work, id), changes, changes.status),
  );
}

async function readUpload(context: Context, id: string): Promise<void> {
  const { files, children } = context.runtime;
  const [row] = await context.db.select().from(imports).where(eq(imports.id, id));
  if (!row?.storageKey || row.format) return;
  await advanceImport(context, id, { status: 'running' });
  const source = await files.localPath(row.storageKey);
  await files.withScratch(async (folder) => {
    const found = await children.run(readImportTask, { source, name: row.name, folder });
    if ('error' in found) return advanceImport(context, id, { ...found, status: 'failed', storageKey: null });
    return keepWithRow(files, join(folder, LINES_FILE), ({ storageKey }) =>
      advanceImport(context, id, { ...found, status: 'ready', storageKey }),
    );
  });
  await files.remove(row.storageKey);
}

async function forgetOldFiles({ db, now, runtime }: Context): Promise<void> {
  const isOld = allOf(isNotNull(imports.storageKey), lt(imports.createdAt, addMilliseconds(now, -KEPT_DAYS * DAY_MS)));
  for (const { id, storageKey } of await db.select().from(imports).where(isOld)) {
    await importResource.touch(db, eq(imports.id, id), { storageKey: null });
    await runtime.files.remove(storageKey as string);
  }
}

export default {
  routines: [{ name: 'forget-old-imports', run: forgetOldFiles }],
  jobs: [
    {
      name: 'read-import',
      lane: 'import',
      on: ['import.uploaded'],
      run: (context, { id }) => readUpload(context, id),
      giveUp: async (context, { id }, reason) =>
        void (await advanceImport(context, id, {
          status: 'failed',
          error: t('The file could not be read: {reason}', { reason }),
        })),
    },
  ],
  routes: [
    ...resourceRoutes(importResource),
    read(importCalls['GET /importprogress'], { roles: ROLES }, async ({ context }) => ({
      progress: await progressOf(context),
    })),
    post(importCalls['POST /imports'], { roles: ['admin'] }, async ({ context, request }) => {
      const file = await incomingFile(request, LIMITS.importBytes);
      const { customerId } = parseInput(z.object({ customerId: Id.optional() }), file.fields);
      if (customerId) await customerScope.load(context, customerId);
      const { files } = context.runtime;
      const values = { name: file.name, customerId, createdById: context.actor.userId };
      const { id } = await files.withScratch(async (folder) =>
        keepWithRow(files, await file.saveIn(folder), ({ storageKey }) =>
          context.transact((work) => importResource.insert(work, { ...values, storageKey }, 'uploaded')),
        ),
      );
      return { import: await importResource.show(context, id) };
    }),
    erasure(
      importCalls['DELETE /imports/:id'],
      { roles: ['admin'], subject: importScope },
      async ({ context, params }) => {
        const { storageKey } = await context.transact(async (work) => {
          const row = await importScope.lock(work, params.id);
          nextState(importLifecycle, 'delete', row.status, work.actor);
          await importResource.remove(work, row);
          return row;
        });
        if (storageKey) await context.runtime.files.remove(storageKey);
        return {};
      },
    ),
  ],
} satisfies Module;

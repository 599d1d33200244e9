import { setImmediate } from 'node:timers/promises';
import { eq, getTableName, inArray, isNotNull, ne } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { importCalls } from '@contract/calls/imports';
import { t } from '@contract/i18n';
import { importLifecycle } from '@contract/lifecycles/imports';
import type { Import } from '@contract/records/imports';
import { importScope } from '../../access/library';
import { assetResource } from '../../modules/assets';
import { libraryResource } from '../../modules/checklists';
import { customerResource } from '../../modules/customers';
import { removeUnusedField } from '../../modules/finding-fields';
import { importResource } from '../../modules/imports';
import { projectResource } from '../../modules/projects';
import { templateResource } from '../../modules/templates';
import type { Context, Work } from '../../platform/context';
import { countPointing, foreignKeys, type ForeignKey } from '../../platform/database/references';
import { allOf, among, anyOf, lockName } from '../../platform/database/sql';
import { changes } from '../../platform/history/changes';
import { post } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { nextState } from '../../platform/moves';
import { assessments } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { checklists } from '../../schema/checklists';
import { customers } from '../../schema/companies';
import { findingTemplates, reportSections } from '../../schema/desk';
import { uploads } from '../../schema/files';
import { findings } from '../../schema/findings';
import type { ImportRow } from '../../schema/imports';
import { projects, type ProjectRow } from '../../schema/projects';
import { findingComments } from '../../schema/remediation';

const BATCH_TEMPLATES = 100;
const changed = (): string => t('It has changed since.');

/** What an import puts in a project. A row in any other of its tables is someone's later work. */
const IMPORTED_TABLES = ['assessments', 'findings', 'project_assets', 'uploads'];

async function isWorkedOn(work: Work, { id }: ProjectRow, keys: ForeignKey[]): Promise<boolean> {
  const { db } = work;
  const others = keys.filter(
    ({ target, table }) => target === getTableName(projects) && !IMPORTED_TABLES.includes(table),
  );
  for (const key of others) if (await countPointing(db, key, id)) return true;
  const ofProject = <Table extends typeof findings | typeof assessments | typeof uploads>(table: Table) =>
    eq(table.projectId, id);
  const isOurs = anyOf(
    eq(changes.recordId, id),
    ...[findings, assessments, uploads].map((table) => among(changes.recordId, table.id, ofProject(table))),
    among(
      changes.recordId,
      reportSections.id,
      among(reportSections.assessmentId, assessments.id, ofProject(assessments)),
    ),
  );
  const isLater = allOf(isOurs, isNotNull(changes.userId), ne(changes.through, 'import'));
  const comments = await db.$count(findingComments, among(findingComments.findingId, findings.id, ofProject(findings)));
  return comments + (await db.$count(changes, isLater)) > 0;
}

async function undoProject(context: Context, id: string, keys: ForeignKey[]): Promise<Import['left']> {
  const { left, files } = await context.transact(async (work) => {
    const [project] = await work.db.select().from(projects).where(eq(projects.id, id)).for('update');
    if (!project) return { left: [], files: [] };
    if (await isWorkedOn(work, project, keys))
      return { left: [{ recordId: id, name: project.name, reason: changed() }], files: [] };
    const stored = await work.db.select({ key: uploads.storageKey }).from(uploads).where(eq(uploads.projectId, id));
    await projectResource.remove(work, project, 'taken-back');
    return { left: [], files: stored };
  });
  for (const { key } of files) await context.runtime.files.remove(key);
  return left;
}

async function isUnused({ db }: Work, table: PgTable, id: string, keys: ForeignKey[]): Promise<boolean> {
  for (const key of keys.filter(({ target }) => target === getTableName(table)))
    if (await countPointing(db, key, id)) return false;
  return true;
}

async function undoLibrary(context: Context, { id }: ImportRow): Promise<Import['left']> {
  const { db } = context;
  const untouched = allOf(eq(findingTemplates.importId, id), eq(findingTemplates.version, 1));
  const some = db.select({ id: findingTemplates.id }).from(findingTemplates).where(untouched).limit(BATCH_TEMPLATES);
  const removeSome = (work: Work): Promise<unknown[]> =>
    templateResource.removeAll(work, allOf(untouched, inArray(findingTemplates.id, some)), 'taken-back');
  while ((await context.transact(removeSome)).length > 0) await setImmediate();
  await context.transact((work) =>
    libraryResource.removeAll(work, allOf(eq(checklists.importId, id), eq(checklists.version, 1)), 'taken-back'),
  );
  const kept = [
    ...(await db
      .select({ recordId: findingTemplates.id, name: findingTemplates.title })
      .from(findingTemplates)
      .where(eq(findingTemplates.importId, id))),
    ...(await db
      .select({ recordId: checklists.id, name: checklists.name })
      .from(checklists)
      .where(eq(checklists.importId, id))),
  ];
  return kept.map((each) => ({ ...each, reason: changed() }));
}

/** It can then be committed again. Each step is whole, so one that is cut short is finished by asking again. */
async function undo(context: Context, id: string): Promise<void> {
  const row = await importScope.load(context, id);
  const status = nextState(importLifecycle, 'undo', row.status, context.actor);
  const keys = await foreignKeys(context.db);
  const left = await undoLibrary(context, row);
  for (const project of await context.db.select().from(projects).where(eq(projects.importId, id)))
    left.push(...(await undoProject(context, project.id, keys)));
  await context.transact(async (work) => {
    await lockName(work.db, 'imports');
    const locked = await importScope.lock(work, id);
    nextState(importLifecycle, 'undo', locked.status, work.actor);
    const { made } = locked;
    for (const each of made.assets)
      if (await isUnused(work, assets, each, keys))
        await assetResource.removeAll(work, eq(assets.id, each), 'taken-back');
    for (const each of made.customers)
      if (await isUnused(work, customers, each, keys))
        await customerResource.removeAll(work, eq(customers.id, each), 'taken-back');
    for (const each of made.fields) await removeUnusedField(work, each);
    await importResource.save(work, locked, { status, left, skipped: 0, error: null }, 'undone');
  });
}

export const undoFlow: Module = {
  routes: [
    post(
      importCalls['POST /imports/:id/undo'],
      { roles: ['admin'], subject: importScope, through: 'undo' },
      async ({ context, params }) => {
        await undo(context, params.id);
        return { import: await importResource.show(context, params.id) };
      },
    ),
  ],
};

import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { LIMITS } from '@contract/limits';
import { Version } from '@contract/schemas/common';
import { REPORT_FORMATS, type ReportFormat } from '@contract/schemas/files';
import { REPORT_FIELDS, ReportLook, ReportSettings, SECTION_KEYS } from '@contract/schemas/reports';
import { brandingFor, loadFirm } from '../../access/firm';
import type { Context, Work } from '../../platform/context';
import { lockName } from '../../platform/database/sql';
import { DOCUMENT_TYPES, renderBytes, RenderError } from '../../platform/documents/render';
import { checkTemplateTask } from '../../platform/documents/tasks';
import { ApiError, conflict, notFound } from '../../platform/errors';
import { keepWithRow } from '../../platform/files';
import { command, erasure, post, read, type Route } from '../../platform/http/route';
import { incomingFile } from '../../platform/http/transfer';
import { packagePath } from '../../platform/paths';
import { reportSettings } from '../../schema/files';
import type { FullReport } from './document';
import { layOutReport } from './layouts/report';
import { layOutStarter, SAMPLE_IMAGE, sampleReport } from './layouts/sample';
import { loadLook, type StoredLook } from './look';
import { templatePathFor, withFiles } from './render';

const MOST_PROBLEMS = 30;
const roles = ['admin'] as const;
const reply = { settings: ReportSettings };

/** Without the defaults, which would overwrite every setting that a call leaves out. */
const LookChanges = z.strictObject({
  ...Object.fromEntries(Object.entries(ReportLook.shape).map(([name, type]) => [name, type.unwrap().optional()])),
  version: Version,
});

async function showSettings({ db }: Context): Promise<{ settings: ReportSettings }> {
  const { look, version, templateName: name, templateUploadedAt: uploadedAt } = await loadLook(db);
  return { settings: { ...look, version, template: name && uploadedAt ? { name, uploadedAt } : null } };
}

/** Returns the settings as they were before. */
async function change(
  work: Work,
  fields: string[],
  changed: (before: StoredLook) => Partial<StoredLook>,
): Promise<StoredLook> {
  await lockName(work.db, 'report-settings');
  const before = await loadLook(work.db);
  await work.db.delete(reportSettings);
  await work.db
    .insert(reportSettings)
    .values({ ...before, ...changed(before), version: before.version + 1, createdAt: work.now });
  await work.record('settings.reports-changed', await loadFirm(work.db), fields);
  return before;
}

async function sampleOf({ db, actor }: Context): Promise<FullReport> {
  return sampleReport(await brandingFor(db, {}), (await loadLook(db)).look, actor.today);
}

async function renderSample(
  { runtime }: Context,
  sample: FullReport,
  format: ReportFormat,
  template?: string,
): Promise<Buffer> {
  const layout = await withFiles(runtime, layOutReport(sample), sample, template);
  layout.images[SAMPLE_IMAGE] = packagePath('server/demo/screenshots/database-error.png');
  return renderBytes(runtime, layout, format).catch((error: unknown) => {
    throw error instanceof RenderError ? conflict(error.message) : error;
  });
}

/** A template is taken only once a report has been made from it. */
async function requireSoundTemplate(context: Context, path: string): Promise<void> {
  const problems = await context.runtime.children.run(checkTemplateTask, {
    path,
    fields: REPORT_FIELDS,
    parts: SECTION_KEYS,
  });
  if (problems.length === 0)
    await renderSample(context, await sampleOf(context), 'docx', path).catch((error: unknown) => {
      if (!(error instanceof ApiError)) throw error;
      problems.push(error.message);
    });
  const [first] = problems;
  if (first)
    throw new ApiError(400, 'invalid', first, { fields: { file: first }, problems: problems.slice(0, MOST_PROBLEMS) });
}

async function setTemplate(context: Context, file?: { name: string; storageKey: string }): Promise<string | null> {
  const { templateStorageKey } = await context.transact((work) =>
    change(work, ['template'], () => ({
      templateName: file?.name ?? null,
      templateStorageKey: file?.storageKey ?? null,
      templateUploadedAt: file ? work.now : null,
    })),
  );
  return templateStorageKey;
}

async function send(response: FastifyReply, name: string, format: ReportFormat, content: unknown): Promise<void> {
  await response
    .type(DOCUMENT_TYPES[format])
    .header('content-disposition', `attachment; filename="${name}.${format}"`)
    .send(content);
}

export const settingsRoutes: Route[] = [
  read('/settings/reports', { summary: 'The look of reports', roles, reply }, ({ context }) => showSettings(context)),
  command(
    '/settings/reports',
    { summary: 'Change some of the look of reports', roles, body: LookChanges, reply },
    async ({ work, body: { version, ...changes } }) => {
      const current = await showSettings(work);
      await change(work, Object.keys(changes), (before) => {
        if (version !== undefined && version !== before.version)
          throw new ApiError(409, 'stale-version', 'Someone changed these settings while you had them open.', current);
        return { look: { ...before.look, ...changes } };
      });
      return showSettings(work);
    },
  ),
  read(
    '/settings/reports/sample',
    {
      summary: "A made-up report in the firm's look",
      roles,
      query: z.object({ format: z.enum(REPORT_FORMATS) }),
      reply: 'raw',
    },
    async ({ context, query: { format }, response }) => {
      const sample = await sampleOf(context);
      const template = format === 'docx' ? await templatePathFor(context, sample.branding) : undefined;
      await send(response, 'sample-report', format, await renderSample(context, sample, format, template));
    },
  ),
  read(
    '/settings/reports/starter',
    { summary: 'A Word template to start from', roles, reply: 'raw' },
    async ({ context, response }) => {
      const sample = await sampleOf(context);
      const layout = await withFiles(context.runtime, layOutStarter(sample), sample);
      await send(response, 'starter-template', 'docx', await renderBytes(context.runtime, layout, 'docx'));
    },
  ),
  read(
    '/settings/reports/template',
    { summary: "The firm's Word template", roles, reply: 'raw' },
    async ({ context, response }) => {
      const { templateStorageKey } = await loadLook(context.db);
      if (!templateStorageKey) throw notFound('template');
      await send(response, 'report-template', 'docx', await context.runtime.files.read(templateStorageKey));
    },
  ),
  post(
    '/settings/reports/template',
    {
      summary: 'Check a Word template and use it. A refusal lists its mistakes in `problems`.',
      ...{ roles, reply, checkedByHandler: { multipart: true, body: z.object({ file: z.file() }) } },
    },
    async ({ context, request }) => {
      const { files } = context.runtime;
      const incoming = await incomingFile(request, LIMITS.templateBytes);
      const replaced = await files.withScratch(async (folder) => {
        const path = await incoming.saveIn(folder);
        await requireSoundTemplate(context, path);
        return keepWithRow(files, path, ({ storageKey }) => setTemplate(context, { storageKey, name: incoming.name }));
      });
      if (replaced) await files.remove(replaced);
      return showSettings(context);
    },
  ),
  erasure(
    '/settings/reports/template',
    { summary: "Go back to the portal's own Word layout", roles, reply },
    async ({ context }) => {
      const removed = await setTemplate(context);
      if (removed) await context.runtime.files.remove(removed);
      return showSettings(context);
    },
  ),
];

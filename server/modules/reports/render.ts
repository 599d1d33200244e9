import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { eq, inArray, isNull, lt, type SQL } from 'drizzle-orm';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import { SECTION_KEYS } from '@contract/schemas/report-types';
import { valueWord } from '@contract/words/values';
import { reportFileScope } from '../../access/files';
import { logoKeyOf } from '../../access/firm';
import type { Context, Runtime, Work } from '../../platform/context';
import { allOf, theRow } from '../../platform/database/sql';
import type { Layout } from '../../platform/documents/layout';
import { renderDocument, RenderError } from '../../platform/documents/render';
import { conflict } from '../../platform/errors';
import { keepWithRow, type StoredFile } from '../../platform/files';
import { siteAt } from '../../platform/http/hosts';
import type { Job, Routine } from '../../platform/jobs/job';
import { inLanguage } from '../../platform/language';
import { csvLine } from '../../platform/spreadsheets/csv';
import { writeTask } from '../../platform/spreadsheets/tasks';
import { reportDocuments, reports, type ReportRow } from '../../schema/files';
import { readDocument, type FullReport, type ReportDocument } from './document';
import { jsonExport, trackerRows } from './exports';
import { withWording } from './freeze';
import type { Draft } from './layouts/frame';
import { layOutLetter } from './layouts/letter';
import { layOutReport, layOutSummary } from './layouts/report';
import { layOutRetest } from './layouts/retest';
import { templateKeyFor } from './look';
import { reportResource } from './resource';

const PREVIEWS_LAST_MS = 7 * 24 * 3_600_000;
const FETCHED_AT_ONCE = 16;

/** A file that the store cannot give becomes a path that does not exist, which the renderer reports. */
const pathOf = ({ files }: Runtime, storageKey: string): Promise<string> => files.localPath(storageKey).catch(() => '');

function imageKeysOf({ branding, images, design }: FullReport): Map<string, string> {
  const all = Object.entries({ ...images, ...design.images, logo: logoKeyOf(branding) });
  return new Map(all.flatMap(([key, storageKey]) => (storageKey ? [[key, storageKey] as const] : [])));
}

export async function withFiles(
  runtime: Runtime,
  { fields, ...draft }: Draft,
  report: FullReport,
  templatePath?: string,
): Promise<Layout> {
  const { design, look } = report;
  const [wanted, paths]: [[string, string][], Record<string, string>] = [[...imageKeysOf(report)], {}];
  for (let start = 0; start < wanted.length; start += FETCHED_AT_ONCE) {
    const batch = wanted.slice(start, start + FETCHED_AT_ONCE);
    await Promise.all(
      batch.map(async ([key, storageKey]) => (paths[key] = await runtime.files.printPath(storageKey).catch(() => ''))),
    );
  }
  const files = await Promise.all(
    design.fonts.map(async ({ storageKey, ...font }) => ({ ...font, path: await pathOf(runtime, storageKey) })),
  );
  return {
    ...draft,
    images: paths,
    fonts: { body: look.bodyFont, heading: look.headingFont, files },
    template: templatePath === undefined ? undefined : { path: templatePath, fields, parts: SECTION_KEYS },
  };
}

export async function templatePathFor({ db, runtime }: Context, report: FullReport): Promise<string | undefined> {
  const key = await templateKeyFor(db, report);
  return key ? pathOf(runtime, key) : undefined;
}

function draftOf({ config }: Runtime, { variant, checkToken }: ReportRow, report: FullReport): Draft {
  if (variant === 'attestation')
    return layOutLetter(
      report,
      `${siteAt(config, report.branding.host)}/attestation?token=${checkToken}${report.branding.vendorId ? `&brand=${report.branding.vendorId}` : ''}`,
    );
  return variant === 'summary'
    ? layOutSummary(report)
    : variant === 'retest'
      ? layOutRetest(report)
      : layOutReport(report);
}

type Finish = (file: StoredFile, warnings?: string[]) => Promise<unknown>;

async function typeset(
  context: Context,
  row: ReportRow,
  format: 'pdf' | 'docx',
  report: FullReport,
  finish: Finish,
): Promise<void> {
  const { db, runtime } = context;
  const template = format === 'docx' ? await templatePathFor(context, report) : undefined;
  const layout = await withFiles(runtime, draftOf(runtime, row, report), report, template);
  const isRunning = allOf(eq(reports.id, row.id), eq(reports.status, 'running'));
  const imageKeys = imageKeysOf(report);
  await renderDocument(runtime, layout, format, finish, {
    onConverted: (key, path) => runtime.files.keepPrintCopy(imageKeys.get(key) as string, path),
    onProgress: (progress) => reportResource.touch(db, isRunning, { progress }),
  });
}

function writeData(
  { runtime: { files, children } }: Context,
  format: string,
  report: FullReport,
  finish: Finish,
): Promise<unknown> {
  return files.withScratch(async (folder) => {
    const [source, target] = [join(folder, 'rows'), join(folder, 'output')];
    if (format === 'json') await writeFile(target, JSON.stringify(jsonExport(report), null, 2));
    // Without the byte order mark, Excel reads UTF-8 as Windows-1252.
    else if (format === 'csv') await writeFile(target, `\ufeff${trackerRows(report).map(csvLine).join('')}`);
    else {
      await writeFile(
        source,
        trackerRows(report).map((cells) => `${JSON.stringify(cells)}\n`),
      );
      await children.run(writeTask, { source, target, sheet: t('Remediation') });
    }
    return keepWithRow(files, target, finish);
  });
}

/** A finished file is never replaced, so a job that runs twice changes nothing. */
function advance(
  context: Context,
  id: string,
  changes: Partial<ReportRow> & Pick<ReportRow, 'status'>,
): Promise<ReportRow | undefined> {
  return context.transact(async (work) => {
    const report = await reportFileScope.lock(work, id);
    return report.status === 'done' ? undefined : reportResource.save(work, report, changes, changes.status);
  });
}

async function fail(context: Context, { id }: { id: string }, error: string): Promise<void> {
  await advance(context, id, { status: 'failed', error });
}

async function documentOf({ db }: Context, documentId: string): Promise<ReportDocument> {
  return readDocument(
    theRow(await db.select().from(reportDocuments).where(eq(reportDocuments.id, documentId))).content,
  );
}

/** Says whether the file is up to date. It is not, and is dropped, if a screenshot was edited meanwhile. */
async function renderOnce(context: Context, row: ReportRow, documentId: string): Promise<boolean> {
  const document = await documentOf(context, documentId);
  const report = await withWording(context, document);
  let isCurrent = true;
  const finish: Finish = async (file, warnings = []) => {
    const kept = await context.transact(async (work) => {
      await reportFileScope.lock(work, row.id);
      isCurrent = isDeepStrictEqual((await documentOf(work, documentId)).images, document.images);
      return isCurrent && advance(work, row.id, { ...file, warnings, status: 'done', progress: 100, error: null });
    });
    if (!kept) await context.runtime.files.remove(file.storageKey);
  };
  const { format } = row;
  await inLanguage(report.language, () =>
    format === 'pdf' || format === 'docx'
      ? typeset(context, row, format, report, finish)
      : writeData(context, format, report, finish),
  );
  return isCurrent;
}

export const renderReport: Job = {
  name: 'render-report',
  lane: 'render',
  on: ['report.queued'],
  async run(context, { id }) {
    const row = await advance(context, id, { status: 'running', progress: 0 });
    if (!row?.documentId) return;
    try {
      let isCurrent = false;
      while (!isCurrent) isCurrent = await renderOnce(context, row, row.documentId);
    } catch (error) {
      if (!(error instanceof RenderError)) throw error;
      await fail(context, row, error.message);
    }
  },
  giveUp: fail,
};

/** Renders the same frozen text again. */
export async function retryRender(work: Work, id: string): Promise<void> {
  const report = await reportFileScope.lock(work, id);
  if (report.status !== 'failed')
    throw conflict(
      t('This file is in the state “{status}”, so it cannot be retried.', { status: valueWord(report.status) }),
    );
  await reportResource.save(work, report, { status: 'queued', progress: 0, error: null }, 'queued');
}

/** Returns how many there were. */
export async function removePreviews({ db, runtime }: Context, which: SQL): Promise<number> {
  const isSpent = allOf(
    ...[which, eq(reports.kind, 'preview'), eq(reports.uploaded, false), isNull(reports.reviewId)],
    inArray(reports.status, ['done', 'failed']),
  );
  const spent = await db.select().from(reports).where(isSpent);
  for (const { documentId, storageKey } of spent) {
    // A preview has a document of its own, and its row goes with that.
    if (documentId) await db.delete(reportDocuments).where(eq(reportDocuments.id, documentId));
    if (storageKey) await runtime.files.remove(storageKey);
  }
  return spent.length;
}

export const removeOldPreviews: Routine = {
  name: 'remove-old-previews',
  async run(context) {
    await removePreviews(context, lt(reports.createdAt, addMilliseconds(context.now, -PREVIEWS_LAST_MS)));
  },
};

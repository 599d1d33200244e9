import { open } from 'node:fs/promises';
import { eq } from 'drizzle-orm';
import { fileTypeFromFile } from 'file-type';
import { reportCalls } from '@contract/calls/reports';
import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import { TEAM } from '@contract/roles';
import { REPORT_FORMATS, type ReportFormat } from '@contract/schemas/files';
import { assessmentScope, lockAssessmentFor } from '../../access/assessments';
import { reportScope } from '../../access/files';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { checkWordFileTask } from '../../platform/documents/tasks';
import { conflict, invalid, notFound } from '../../platform/errors';
import { keepWithRow, type StoredFile } from '../../platform/files';
import { erasure, post, type Route } from '../../platform/http/route';
import { incomingFile } from '../../platform/http/transfer';
import { reports, type ReportRow } from '../../schema/files';
import { reportResource } from './resource';

const TAIL_BYTES = 70_000;
/** What each format has near its end, and a file that was cut off has not. */
const END_MARKS: Record<ReportFormat, string> = { pdf: '%%EOF', docx: 'PK\x05\x06' };

/** The reports written elsewhere that the next submission will send. */
export function waitingUploads({ db }: Context, assessmentId: string): Promise<ReportRow[]> {
  return db
    .select()
    .from(reports)
    .where(allOf(eq(reports.assessmentId, assessmentId), eq(reports.uploaded, true), eq(reports.kind, 'preview')));
}

async function formatOf(path: string): Promise<ReportFormat> {
  const type = await fileTypeFromFile(path).catch(() => undefined);
  const format = REPORT_FORMATS.find((each) => each === type?.ext);
  if (!format) throw invalid({ file: t('A report must be a PDF or a Word document (.docx).') });
  const file = await open(path);
  try {
    const position = Math.max(0, (await file.stat()).size - TAIL_BYTES);
    const { buffer } = await file.read({ buffer: Buffer.alloc(TAIL_BYTES), position });
    if (!buffer.includes(END_MARKS[format])) throw invalid({ file: t('This file is cut off. Save it again.') });
  } finally {
    await file.close();
  }
  return format;
}

/** It takes the place of a waiting upload in the same format. */
async function addUpload(
  work: Work,
  id: string,
  file: StoredFile & { name: string; format: ReportFormat },
): Promise<{ added: ReportRow; replaced?: ReportRow }> {
  const { customerId, projectId } = (await lockAssessmentFor(work, id, 'submit')).assessment;
  const replaced = (await waitingUploads(work, id)).find(({ format }) => format === file.format);
  if (replaced) await reportResource.remove(work, replaced);
  const owner = { assessmentId: id, customerId, projectId, createdById: work.actor.userId };
  const added = await reportResource.insert(
    work,
    { ...owner, ...file, kind: 'preview', status: 'done', uploaded: true },
    'uploaded',
  );
  return { added, replaced };
}

export const uploadedReportRoutes: Route[] = [
  post(
    reportCalls['POST /assessments/:id/reports/upload'],
    {
      roles: TEAM,
      subject: assessmentScope,
    },
    async ({ context, params, request }) => {
      const { files, children } = context.runtime;
      await context.transact((work) => lockAssessmentFor(work, params.id, 'submit'));
      const incoming = await incomingFile(request, LIMITS.uploadBytes);
      const { added, replaced } = await files.withScratch(async (folder) => {
        const path = await incoming.saveIn(folder);
        const format = await formatOf(path);
        const problems = format === 'docx' ? await children.run(checkWordFileTask, { path }) : [];
        if (problems.length > 0) throw invalid({ file: problems.join(' ') });
        const name = `${incoming.name.replace(/\.\w+$/, '')}.${format}`;
        return keepWithRow(files, path, (file) =>
          context.transact((work) => addUpload(work, params.id, { ...file, name, format })),
        );
      });
      if (replaced?.storageKey) await files.remove(replaced.storageKey);
      return { report: await reportResource.show(context, added.id) };
    },
  ),
  erasure(
    reportCalls['DELETE /assessments/:id/reports/:uploadId'],
    { roles: TEAM, subject: assessmentScope },
    async ({ context, params }) => {
      const { storageKey } = await context.transact(async (work) => {
        await lockAssessmentFor(work, params.id, 'submit');
        const report = await reportScope.lock(work, params.uploadId);
        if (report.assessmentId !== params.id) throw notFound('report');
        if (!report.uploaded || report.kind !== 'preview')
          throw conflict(t('Only an uploaded report that has not been submitted can be withdrawn.'));
        await reportResource.remove(work, report);
        return report;
      });
      if (storageKey) await context.runtime.files.remove(storageKey);
      return {};
    },
  ),
];

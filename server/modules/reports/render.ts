import { eq } from 'drizzle-orm';
import type { ReportFormat, ReportKind } from '@contract/schemas/files';
import { reportScope } from '../../access/files';
import { userIdOf } from '../../platform/actor';
import { logoKeyOf } from '../../access/firm';
import type { Context, Work } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import { renderDocument } from '../../platform/documents/render';
import type { Job } from '../../platform/jobs/job';
import type { AssessmentRow } from '../../schema/assessments';
import { reportDocuments, type ReportRow } from '../../schema/files';
import { buildDocument, type ReportDocument } from './document';
import { layOutReport } from './layout';
import { reportResource } from './resource';

/** Freezes what the report says now, and queues a file of it in each format. */
export async function queueReports(
  work: Work,
  assessment: AssessmentRow,
  kind: ReportKind,
  formats: readonly ReportFormat[],
): Promise<ReportRow[]> {
  const { id: assessmentId, customerId, projectId } = assessment;
  const content = await buildDocument(work, assessment, kind !== 'final');
  const document = theRow(
    await work.db
      .insert(reportDocuments)
      .values({ customerId, content, createdAt: work.now })
      .returning({ id: reportDocuments.id }),
  );
  const title =
    `${content.customer} - ${content.name}`.replace(/[\\/:*?"<>|\p{Cc}]/gu, ' ') + (content.isDraft ? ' (draft)' : '');
  const shared = {
    assessmentId,
    customerId,
    projectId,
    kind,
    documentId: document.id,
    createdById: userIdOf(work.actor),
  };
  const queued: ReportRow[] = [];
  for (const format of formats)
    queued.push(await reportResource.insert(work, { ...shared, format, name: `${title}.${format}` }, 'queued'));
  return queued;
}

/** A finished file is never replaced, so a job that runs twice changes nothing. */
function advance(
  context: Context,
  id: string,
  changes: Partial<ReportRow> & Pick<ReportRow, 'status'>,
): Promise<ReportRow | undefined> {
  return context.transact(async (work) => {
    const report = await reportScope.lock(work, id);
    return report.status === 'done' ? undefined : reportResource.save(work, report, changes, changes.status);
  });
}

export const renderReport: Job = {
  name: 'render-report',
  lane: 'render',
  on: ['report.queued'],
  async run(context, { id }) {
    const { db, runtime } = context;
    const report = await advance(context, id, { status: 'running' });
    if (!report) return;
    const document = theRow(await db.select().from(reportDocuments).where(eq(reportDocuments.id, report.documentId)))
      .content as ReportDocument;
    const paths: Record<string, string> = {};
    for (const [uploadId, storageKey] of Object.entries(document.images))
      paths[uploadId] = await runtime.files.localPath(storageKey);
    const logoKey = logoKeyOf(document.branding);
    if (logoKey) paths.logo = await runtime.files.localPath(logoKey);
    await renderDocument(runtime, layOutReport(document, paths), report.format, (file) =>
      advance(context, id, { ...file, status: 'done', error: null }),
    );
  },
  giveUp: async (context, { id }, error) => void (await advance(context, id, { status: 'failed', error })),
};

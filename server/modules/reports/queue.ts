import { VARIANT_LABELS } from '@contract/labels';
import { placeholdersIn } from '@contract/placeholders';
import type { FileFormat, ReportKind, Variant } from '@contract/schemas/files';
import { userIdOf } from '../../platform/actor';
import type { Work } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import { randomToken } from '../../platform/secrets';
import type { AssessmentRow } from '../../schema/assessments';
import { reportDocuments, type ReportRow } from '../../schema/files';
import type { ReportDocument } from './document';
import { reportResource } from './resource';

export function fileName(content: ReportDocument, variant: Variant, format: FileFormat): string {
  const version =
    content.editions.length > 1 && !placeholdersIn(content.look.fileNamePattern).includes('version')
      ? ` v${content.editions.length}`
      : '';
  const label = variant === 'report' ? '' : ` - ${VARIANT_LABELS[variant]}`;
  const title = (content.fileName?.trim() || `${content.customer} - ${content.name}`).replace(
    /[\\/:*?"<>|\p{Cc}\p{Bidi_Control}]/gu,
    ' ',
  );
  return `${[...title].slice(0, 150).join('')}${version}${label}${content.isDraft ? ' (draft)' : ''}.${format}`;
}

/** `edition` is given for what was approved, on which later documents build. */
export async function storeDocument(
  work: Work,
  { id: assessmentId, customerId }: AssessmentRow,
  content: ReportDocument,
  edition?: number,
): Promise<{ id: string; content: ReportDocument }> {
  const values = { assessmentId, customerId, content, edition, createdAt: work.now };
  const { id } = theRow(await work.db.insert(reportDocuments).values(values).returning({ id: reportDocuments.id }));
  return { id, content };
}

export function queueFile(
  work: Work,
  { id: assessmentId, customerId, projectId }: AssessmentRow,
  { id: documentId, content }: { id: string; content: ReportDocument },
  { kind, format, variant = 'report' }: { kind: ReportKind; format: FileFormat; variant?: Variant },
): Promise<ReportRow> {
  const values = {
    ...{ assessmentId, customerId, projectId, documentId, kind, format, variant },
    name: fileName(content, variant, format),
    edition: kind === 'final' ? content.editions.length : null,
    // Short enough to be typed from paper, and still 132 bits.
    checkToken: variant === 'attestation' ? randomToken().slice(0, 22) : null,
    createdById: userIdOf(work.actor),
  };
  return reportResource.insert(work, values, 'queued');
}

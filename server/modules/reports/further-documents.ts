import { eq } from 'drizzle-orm';
import { reportCalls } from '@contract/calls/reports';
import { t } from '@contract/i18n';
import { FIXERS } from '@contract/lifecycles/findings';
import { actsAs } from '@contract/roles';
import { ATTESTERS, NewDocument } from '@contract/schemas/files';
import { AttestationCheck } from '@contract/schemas/reports';
import { assessmentScope, loadAssessmentAsInsider } from '../../access/assessments';
import { isNotDeleted } from '../../access/deletions';
import { documentScope } from '../../access/files';
import { brandingFor } from '../../access/firm';
import { testDatesOf } from '../../access/report-values';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { conflict, forbidden, notFound } from '../../platform/errors';
import { read, type Route } from '../../platform/http/route';
import { listRoute, recordCommand } from '../../platform/resource/routes';
import { reportDocuments, reports, type ReportRow } from '../../schema/files';
import { readDocument } from './document';
import { lastApproved } from './editions';
import { broughtUpToDate } from './freeze';
import { queueFile, storeDocument } from './queue';
import { documentResource, reportResource } from './resource';

async function makeDocument(work: Work, id: string, { variant, format }: NewDocument): Promise<ReportRow> {
  const assessment = await loadAssessmentAsInsider(work, id);
  if (variant === 'attestation' && !actsAs(work.actor, ...ATTESTERS))
    throw forbidden(t("Only the customer's admin or a manager issues a letter of attestation."));
  const approved = await lastApproved(work, id);
  if (!approved) throw conflict(t('This is made from the approved report, and this assessment has none yet.'));
  const content = variant === 'summary' ? approved : await broughtUpToDate(work, assessment, approved);
  if (variant === 'retest' && !content.findings.some(({ since }) => since?.retest))
    throw conflict(t('No finding of this report has been retested yet.'));
  const { host } = await brandingFor(work.db, assessment);
  const told =
    variant === 'attestation'
      ? { ...content, branding: { ...content.branding, host }, findings: [], images: {}, data: {} }
      : content;
  return queueFile(work, assessment, await storeDocument(work, assessment, told), { kind: 'final', variant, format });
}

async function revokeLetter(work: Work, id: string): Promise<ReportRow> {
  const letter = await documentScope.lock(work, id);
  if (letter.variant !== 'attestation') throw conflict(t('Only a letter of attestation can be revoked.'));
  if (letter.revokedAt) throw conflict(t('This letter is already revoked.'));
  return reportResource.save(work, letter, { revokedAt: work.now }, 'revoked');
}

/** The token is all the right that a visitor has, so no scope applies. */
async function checkLetter({ db }: Context, token: string): Promise<AttestationCheck> {
  const [found] = await db
    .select({ revokedAt: reports.revokedAt, sha256: reports.sha256, content: reportDocuments.content })
    .from(reports)
    .innerJoin(reportDocuments, eq(reportDocuments.id, reports.documentId))
    .where(allOf(eq(reports.checkToken, token), isNotDeleted('customerId', reports.customerId)));
  if (!found?.sha256) throw notFound('letter');
  const { revokedAt, sha256 } = found;
  if (revokedAt) return { status: 'revoked', revokedAt, letter: null };
  const content = readDocument(found.content);
  const { customer, name: assessment, issuedOn, branding } = content;
  const letter = {
    firm: branding.displayName,
    customer,
    assessment,
    testDates: testDatesOf(content),
    issuedOn,
    sha256,
  };
  return { status: 'genuine', revokedAt, letter };
}

export const furtherDocumentRoutes: Route[] = [
  listRoute(documentResource, { path: 'assessments', scope: assessmentScope, link: reports.assessmentId }),
  recordCommand(
    documentResource,
    reportCalls['POST /assessments/:id/documents'],
    {
      ...{ roles: FIXERS, subject: assessmentScope },
    },
    makeDocument,
  ),
  recordCommand(documentResource, reportCalls['POST /documents/:id/revoke'], { roles: ATTESTERS }, revokeLetter),
  read(
    reportCalls['GET /attestation'],
    {
      roles: 'anyone',
    },
    async ({ context, query }) => ({ attestation: await checkLetter(context, query.token) }),
  ),
];

import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { FIXERS } from '@contract/lifecycles/findings';
import { actsAs } from '@contract/roles';
import { ATTESTERS, NewDocument } from '@contract/schemas/files';
import { AttestationCheck } from '@contract/schemas/reports';
import { assessmentScope, loadAssessmentAsInsider } from '../../access/assessments';
import { isNotDeleted } from '../../access/deletions';
import { documentScope } from '../../access/files';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { conflict, forbidden, notFound } from '../../platform/errors';
import { read, type Route } from '../../platform/http/route';
import { listRoute, recordCommand } from '../../platform/resource/routes';
import { reportDocuments, reports, type ReportRow } from '../../schema/files';
import type { ReportDocument } from './document';
import { broughtUpToDate, lastApproved } from './freeze';
import { testDatesOf } from './layouts/frame';
import { queueFile, storeDocument } from './queue';
import { documentResource, reportResource } from './resource';

async function makeDocument(work: Work, id: string, { variant, format }: NewDocument): Promise<ReportRow> {
  const assessment = await loadAssessmentAsInsider(work, id);
  if (variant === 'attestation' && !actsAs(work.actor, ...ATTESTERS))
    throw forbidden("Only the customer's admin or a manager issues a letter of attestation.");
  const approved = await lastApproved(work, id);
  if (!approved) throw conflict('This is made from the approved report, and this assessment has none yet.');
  const content = variant === 'summary' ? approved : await broughtUpToDate(work, assessment, approved);
  if (variant === 'retest' && !content.findings.some(({ since }) => since?.retest))
    throw conflict('No finding of this report has been retested yet.');
  const told = variant === 'attestation' ? { ...content, findings: [], images: {} } : content;
  return queueFile(work, assessment, await storeDocument(work, assessment, told), { kind: 'final', variant, format });
}

async function revokeLetter(work: Work, id: string): Promise<ReportRow> {
  const letter = await documentScope.lock(work, id);
  if (letter.variant !== 'attestation') throw conflict('Only a letter of attestation can be revoked.');
  if (letter.revokedAt) throw conflict('This letter is already revoked.');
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
  const content = found.content as ReportDocument;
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
    '/assessments/:id/documents',
    {
      summary: 'Make a summary, retest report, tracker, export or letter from the approved report',
      ...{ roles: FIXERS, subject: assessmentScope, body: NewDocument },
    },
    makeDocument,
  ),
  recordCommand(
    documentResource,
    '/documents/:id/revoke',
    { summary: 'Revoke a letter of attestation, so that its link no longer confirms it', roles: ATTESTERS },
    revokeLetter,
  ),
  read(
    '/attestation',
    {
      summary: 'Whether a letter of attestation is genuine',
      roles: 'anyone',
      query: z.object({ token: z.string().max(200) }),
      reply: { attestation: AttestationCheck },
    },
    async ({ context, query }) => ({ attestation: await checkLetter(context, query.token) }),
  ),
];

import { buffer } from 'node:stream/consumers';
import { desc, eq, isNull } from 'drizzle-orm';
import type { ZipFile } from 'yazl';
import { controlCalls } from '@contract/calls/controls';
import { localized, t } from '@contract/i18n';
import { FIXERS } from '@contract/lifecycles/findings';
import { inSentence } from '@contract/text';
import { nameOf } from '@contract/words/nouns';
import { assessmentScope, loadAssessmentAsInsider } from '../../access/assessments';
import { fileAuthorization } from '../../modules/assessments';
import { lastApproved } from '../../modules/reports';
import type { Context } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import type { Layout } from '../../platform/documents/layout';
import { renderDocument } from '../../platform/documents/render';
import { conflict } from '../../platform/errors';
import { read } from '../../platform/http/route';
import { inLanguage } from '../../platform/language';
import type { Module } from '../../platform/module';
import { authorizationFiles, authorizations } from '../../schema/assessments';
import { reports } from '../../schema/files';
import { layOutCover, type Enclosure } from './cover';

async function authorizationsOf(context: Context, assessmentId: string): Promise<Enclosure[]> {
  const isTheirs = eq(authorizations.assessmentId, assessmentId);
  for (const { id } of await context.db.select().from(authorizations).where(isTheirs))
    await fileAuthorization(context, id);
  const rows = await context.db
    .select({ storageKey: authorizationFiles.storageKey, sha256: authorizationFiles.sha256 })
    .from(authorizations)
    .innerJoin(authorizationFiles, eq(authorizationFiles.authorizationId, authorizations.id))
    .where(isTheirs)
    .orderBy(authorizations.sequence);
  return rows.map((row, index) => ({ ...row, name: t('Authorization {index}.pdf', { index: index + 1 }) }));
}

const WANTED = localized(
  () => ({ report: t('Report'), retest: t('Retest report'), attestation: t('Letter of attestation') }) as const,
);

/** The newest of each kind that stands, as a PDF where there is one. */
async function documentsOf({ db }: Context, assessmentId: string): Promise<{ files: Enclosure[]; lacking: string[] }> {
  const rows = await db
    .select()
    .from(reports)
    .where(allOf(eq(reports.assessmentId, assessmentId), eq(reports.kind, 'final'), isNull(reports.revokedAt)))
    .orderBy(desc(reports.sequence));
  const [files, lacking]: [Enclosure[], string[]] = [[], []];
  for (const [variant, name] of Object.entries(WANTED)) {
    const all = rows.filter((row) => row.variant === variant && (variant === 'report' || row.status !== 'failed'));
    const newest = all.filter(
      ({ documentId, edition }) => documentId === all[0]?.documentId && edition === all[0].edition,
    );
    const chosen = newest.find(({ format }) => format === 'pdf') ?? newest[0];
    if (!chosen) lacking.push(inSentence(name));
    else if (!chosen.storageKey || !chosen.sha256)
      throw conflict(t('The {name} is not ready yet. Try again in a moment.', { name: inSentence(name) }));
    else files.push({ name: `${name}.${chosen.format}`, storageKey: chosen.storageKey, sha256: chosen.sha256 });
  }
  return { files, lacking };
}

/** It shows today's standing, so it is not kept. */
async function renderCover({ runtime }: Context, layout: Layout): Promise<Buffer> {
  let key = '';
  await renderDocument(runtime, layout, 'pdf', ({ storageKey }) => Promise.resolve(void (key = storageKey)));
  return buffer(await runtime.files.read(key)).finally(() => runtime.files.remove(key));
}

async function packOf(context: Context, id: string, report: Parameters<typeof layOutCover>[1]): Promise<ZipFile> {
  const [signed, documents] = [await authorizationsOf(context, id), await documentsOf(context, id)];
  const files = [...signed, ...documents.files];
  const lacking = [...(signed.length > 0 ? [] : [nameOf('authorization')]), ...documents.lacking];
  const zip = new (await import('yazl')).default.ZipFile();
  zip.addBuffer(
    await renderCover(context, await layOutCover(context, report, files, lacking)),
    `${t('Evidence pack')}.pdf`,
  );
  for (const { name, storageKey } of files)
    zip.addBuffer(await buffer(await context.runtime.files.read(storageKey)), name, { compress: false });
  zip.end();
  return zip;
}

export const evidenceRead: Module = {
  routes: [
    read(
      controlCalls['GET /assessments/:id/evidence'],
      { roles: FIXERS, subject: assessmentScope },
      async ({ context, params, response }) => {
        const assessment = await loadAssessmentAsInsider(context, params.id);
        const report = await lastApproved(context, assessment.id);
        if (!report) throw conflict(t('This is made from the approved report, and this assessment has none yet.'));
        const zip = await inLanguage(report.language, () => packOf(context, assessment.id, report));
        await context.transact((work) => work.record('assessment.evidence-downloaded', assessment));
        const name = `${assessment.name.replace(/[^\w .()-]/g, '_')} evidence ${context.actor.today}.zip`;
        await response
          .type('application/zip')
          .header('content-disposition', `attachment; filename="${name}"`)
          .send(zip.outputStream);
      },
    ),
  ],
};

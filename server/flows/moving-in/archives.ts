import { eq, isNotNull } from 'drizzle-orm';
import type { FastifyReply } from 'fastify';
import { ZipFile } from 'yazl';
import { importCalls } from '@contract/calls/imports';
import { dateIn } from '@contract/dates';
import { cwesOf } from '@contract/finding-fields';
import { t } from '@contract/i18n';
import { LIBRARY_IMAGE, uploadUrl } from '@contract/markdown';
import { WRITERS } from '@contract/records/checks';
import { spelledOut } from '@contract/text';
import { customerScope } from '../../access/companies';
import { loadFields } from '../../access/finding-fields';
import { loadFirm } from '../../access/firm';
import { libraryImageScope } from '../../access/library';
import { projectScope } from '../../access/projects';
import { mapTexts, movedUrl } from '../../modules/imports';
import type { Context } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { conflict } from '../../platform/errors';
import { read } from '../../platform/http/route';
import { sendFile } from '../../platform/http/transfer';
import type { Module } from '../../platform/module';
import { assessments } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { findingTemplates, libraryImages, reportSections } from '../../schema/desk';
import { uploads } from '../../schema/files';
import {
  assessmentFindings,
  findingLocations,
  findings,
  findingStatusEvents,
  type FindingRow,
} from '../../schema/findings';
import { projectAssets } from '../../schema/projects';

interface Packed {
  id: string;
  sha256: string;
  storageKey: string;
  name?: string;
}

const UPLOAD = /\/api\/uploads\/([0-9a-f-]{36})\/file/g;

/** `sallyport.json` holds the items in the form that every import is read into, and `files/` what they show. */
async function sendArchive(
  context: Context,
  response: FastifyReply,
  name: string,
  items: object,
  files: Packed[],
): Promise<void> {
  const keys = new Map(files.map(({ id, sha256 }) => [id, sha256]));
  const used = new Set<string>();
  const moved = (all: string, id: string): string => {
    const key = keys.get(id);
    if (key) used.add(key);
    return key ? movedUrl(key) : all;
  };
  const content = mapTexts(items, (text) => text.replace(UPLOAD, moved).replace(LIBRARY_IMAGE, moved));
  const packed = [
    ...new Map(files.filter(({ sha256 }) => used.has(sha256)).map((file) => [file.sha256, file])).values(),
  ];
  const fields = (await loadFields(context.db)).filter(({ builtIn }) => !builtIn);
  const index = {
    format: 'sallyport-archive-1',
    fields: fields.map(({ key, label, type, choices, internal, retired }) => ({
      key,
      label,
      type,
      choices,
      internal,
      retired,
    })),
    fileNames: Object.fromEntries(packed.map((file) => [file.sha256, file.name])),
    ...content,
  };
  const zip = new ZipFile();
  zip.addBuffer(Buffer.from(JSON.stringify(index, null, 1)), 'sallyport.json');
  for (const { sha256, storageKey } of packed) {
    zip.addReadStreamLazy(`files/${sha256}`, { compress: false }, (give) => {
      context.runtime.files.read(storageKey).then(
        (stream) => give(null, stream),
        (error: Error) => response.raw.destroy(error),
      );
    });
  }
  zip.end();
  await response
    .type('application/zip')
    .header('content-disposition', `attachment; filename="${name}.zip"`)
    .send(zip.outputStream);
}

function writtenOf(row: FindingRow | typeof findingTemplates.$inferSelect): object {
  const { title, severity, cvssVector, category, description, impact, evidence, remediation, references, custom } = row;
  return {
    title,
    severity,
    cvssVector,
    category,
    description,
    impact,
    evidence,
    remediation,
    references,
    custom,
    cwes: cwesOf(row),
  };
}

async function findingOf({ db }: Context, finding: FindingRow, timeZone: string): Promise<object> {
  const { id, reference, severityReason, status, internalNotes, publishedAt } = finding;
  const places = await db
    .select({ type: assets.type, address: assets.address, place: findingLocations.place })
    .from(findingLocations)
    .innerJoin(assets, eq(assets.id, findingLocations.assetId))
    .where(allOf(eq(findingLocations.findingId, id), eq(findingLocations.inDraft, true)))
    .orderBy(findingLocations.sequence);
  const isFix = allOf(
    eq(findingStatusEvents.findingId, id),
    eq(findingStatusEvents.status, 'fixed'),
    eq(findingStatusEvents.undated, false),
  );
  const fix = (await db.select().from(findingStatusEvents).where(isFix).orderBy(findingStatusEvents.createdAt)).at(-1);
  return {
    ...{ ...writtenOf(finding), reference, severityReason, status, internalNotes, locations: places },
    publishedOn: publishedAt ? dateIn(timeZone, publishedAt) : undefined,
    fixedOn: status === 'fixed' && fix ? dateIn(timeZone, fix.createdAt) : undefined,
  };
}

/** A finding stands in the first assessment that reported it. A draft stays behind, since an import publishes. */
async function assessmentsOf(context: Context, projectId: string): Promise<object[]> {
  const { db } = context;
  const { timeZone } = await loadFirm(db);
  const placed = new Set<string>();
  const all: object[] = [];
  for (const round of await db
    .select()
    .from(assessments)
    .where(eq(assessments.projectId, projectId))
    .orderBy(assessments.number)) {
    const { id, name, startsOn, endsOn, executiveSummary, scope, methodology, limitations } = round;
    const reported = await db
      .select({ finding: findings })
      .from(assessmentFindings)
      .innerJoin(findings, eq(findings.id, assessmentFindings.findingId))
      .where(allOf(eq(assessmentFindings.assessmentId, id), isNotNull(findings.publishedAt)))
      .orderBy(assessmentFindings.position);
    const own: object[] = [];
    for (const { finding } of reported)
      if (!placed.has(finding.id) && placed.add(finding.id)) own.push(await findingOf(context, finding, timeZone));
    if (!round.deliveredAt && own.length === 0) continue;
    const sections = await db
      .select()
      .from(reportSections)
      .where(eq(reportSections.assessmentId, id))
      .orderBy(reportSections.position);
    const attached = await db
      .select({ id: uploads.id })
      .from(uploads)
      .where(allOf(eq(uploads.assessmentId, id), eq(uploads.inNotebook, false)));
    all.push({
      ...{ name, startsOn: startsOn ?? undefined, endsOn: endsOn ?? undefined, findings: own },
      ...{ executiveSummary, scope, methodology, limitations },
      sections: sections.flatMap(({ key, title, text, appendix }) =>
        text ? { title: title ?? spelledOut(key), text, appendix: appendix ?? false } : [],
      ),
      files: attached.map((file) => uploadUrl(file.id)),
    });
  }
  return all;
}

export const archiveFlow: Module = {
  routes: [
    read(importCalls['GET /findingtemplates/archive'], { roles: WRITERS }, async ({ context, response }) => {
      const rows = await context.db.select().from(findingTemplates).orderBy(findingTemplates.title);
      const templates = rows.map((row) => {
        const { tags, scannerRules, stepCodes, language, translations } = row;
        return { ...writtenOf(row), tags, scannerRules, stepCodes, language, translations };
      });
      await context.transact((work) => work.record('template.exported', null));
      await sendArchive(context, response, 'library', { templates }, await context.db.select().from(libraryImages));
    }),
    read(
      importCalls['GET /projects/:id/archive'],
      { roles: ['admin'], subject: projectScope },
      async ({ context, params, response }) => {
        const { db } = context;
        const project = await projectScope.load(context, params.id);
        const targets = await db
          .select({ address: assets.address })
          .from(projectAssets)
          .innerJoin(assets, eq(assets.id, projectAssets.assetId))
          .where(eq(projectAssets.projectId, project.id));
        const rounds = await assessmentsOf(context, project.id);
        if (rounds.length === 0)
          throw conflict(t('Nothing of this project has been published yet, so there is nothing to export.'));
        const moved = {
          ...{
            sourceId: project.id,
            name: project.name,
            assessments: rounds,
            targets: targets.map(({ address }) => address),
          },
          customerName: (await customerScope.load(context, project.customerId)).name,
        };
        await context.transact((work) => work.record('project.exported', project));
        const files = await db.select().from(uploads).where(eq(uploads.projectId, project.id));
        await sendArchive(context, response, 'project', { projects: [moved] }, files);
      },
    ),
    read(
      importCalls['GET /libraryimages/:id/file'],
      { roles: WRITERS, subject: libraryImageScope },
      async ({ context, params, response }) =>
        sendFile(context, response, { ...(await libraryImageScope.load(context, params.id)), name: 'image' }),
    ),
  ],
};

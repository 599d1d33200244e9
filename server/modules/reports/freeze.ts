import { setImmediate } from 'node:timers/promises';
import { t } from '@contract/i18n';
import { blocksIn, fillLine, fillProse, NAMED } from '@contract/placeholders';
import type { ReportTextField } from '@contract/schemas/desk';
import { FieldDefinition } from '@contract/schemas/finding-fields';
import { DesignLook } from '@contract/schemas/report-designs';
import { desc, eq, inArray, isNotNull, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { dateIn } from '@contract/dates';
import { imageIdsIn } from '@contract/markdown';
import { worstFirst } from '@contract/severity';
import { loadPublicFields, valuesFor } from '../../access/finding-fields';
import { brandingFor, loadFirm } from '../../access/firm';
import { loadSections } from '../../access/outline';
import { whileOnProject } from '../../access/people';
import { fieldsOfType, loadType, loadTypeFor } from '../../access/report-types';
import { loadFacts, valuesOf } from '../../access/report-values';
import { fieldSaid, loadWords } from '../../access/words';
import type { Context } from '../../platform/context';
import { allOf, inBatches, jsonRows, lookUp, selectable, theRow } from '../../platform/database/sql';
import { inLanguage } from '../../platform/language';
import { authorizations, REPORT_TEXTS, type AssessmentRow } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { uploads } from '../../schema/files';
import {
  assessmentFindings,
  findingLocations,
  findingRevisions,
  findings,
  wordingOf,
  type Wording,
} from '../../schema/findings';
import { checklistSteps } from '../../schema/preparation';
import { retests } from '../../schema/remediation';
import { users } from '../../schema/users';
import { loadBlockData } from './block-data';
import { frozenSections, type FindingEntry, type FullReport, type ReportDocument } from './document';
import { changesSince, lastApproved } from './editions';
import { freezeDesign } from './look';

const WORDING_BATCH = 50;

const locationsWhere = (shown: SQL): SQL<FindingEntry['locations']> =>
  selectable(
    jsonRows(
      findingLocations,
      {
        asset: lookUp(assets.address, assets, eq(assets.id, findingLocations.assetId)),
        place: findingLocations.place,
        status: findingLocations.status,
      },
      allOf(eq(findingLocations.findingId, findings.id), shown),
      findingLocations.sequence,
    ),
  );

async function storageKeysOf({ db }: Context, projectId: string, ids: string[]): Promise<Record<string, string>> {
  const keys: Record<string, string> = {};
  await inBatches(ids, async (batch) => {
    const rows = await db
      .select({ id: uploads.id, storageKey: uploads.storageKey })
      .from(uploads)
      .where(allOf(eq(uploads.projectId, projectId), inArray(uploads.id, batch)));
    for (const { id, storageKey } of rows) keys[id] = storageKey;
  });
  return keys;
}

async function nameOf({ db }: Context, userId: string | null): Promise<string | null> {
  return userId && theRow(await db.select({ name: users.name }).from(users).where(eq(users.id, userId))).name;
}

/** What the report says now. The caller has checked that the actor may read this assessment's content. */
export const freezeReport = (context: Context, assessment: AssessmentRow, isDraft: boolean): Promise<ReportDocument> =>
  inLanguage(assessment.language, () => documentOf(context, assessment, isDraft));

async function documentOf(context: Context, assessment: AssessmentRow, isDraft: boolean): Promise<ReportDocument> {
  const { db, actor } = context;
  const { id, customerId } = assessment;
  const words = await loadWords(db, assessment.language);
  const before = await lastApproved(context, id);
  const number = (before?.editions.length ?? 0) + 1;
  const facts = await loadFacts(context, assessment, isDraft);
  const values = valuesOf(facts, number);
  const sections = frozenSections(await loadSections(db, assessment), values);
  const texts = Object.fromEntries(REPORT_TEXTS.map((field) => [field, fillProse(assessment[field], values)])) as Pick<
    AssessmentRow,
    ReportTextField
  >;
  const written = [...Object.values(texts), ...sections.map(({ text }) => text)];
  const rows = await db
    .select({
      ...{ id: findings.id, revisionId: findingRevisions.id, reference: findings.reference },
      ...{ status: findings.status, dueOn: findings.dueOn },
      locations: locationsWhere(eq(findingLocations.inDraft, true)),
      revision: {
        severity: findingRevisions.severity,
        category: findingRevisions.category,
        imageIds: findingRevisions.imageIds,
      },
    })
    .from(assessmentFindings)
    .innerJoin(findings, eq(findings.id, assessmentFindings.findingId))
    .innerJoin(findingRevisions, eq(findingRevisions.id, findings.currentRevisionId))
    .where(allOf(eq(assessmentFindings.assessmentId, id), eq(assessmentFindings.included, true)))
    .orderBy(assessmentFindings.position);
  const shown = written.flatMap(imageIdsIn);
  const entries = rows
    .toSorted((a, b) => worstFirst(a.revision.severity, b.revision.severity))
    .map(({ revision, ...entry }) => {
      shown.push(...revision.imageIds);
      return entry;
    });
  const [signed] = await db
    .select()
    .from(authorizations)
    .where(eq(authorizations.assessmentId, id))
    .orderBy(desc(authorizations.sequence))
    .limit(1);
  const { look, design } = await freezeDesign(db, await loadTypeFor(db, assessment), customerId, facts.branding);
  const document = {
    ...{ ...facts, ...texts, look, design, sections },
    fileName: fillLine(look.fileNamePattern, { ...values, version: String(number) }).replace(NAMED, ''),
    fields: fieldsOfType(look, await loadPublicFields(db)).map((field) =>
      FieldDefinition.parse(fieldSaid(field, words.of)),
    ),
    categories: Object.fromEntries(rows.map(({ revision }) => [revision.category, words.of(revision.category)])),
    data: await loadBlockData(context, assessment, written.flatMap(blocksIn)),
    targets: signed?.scope ?? [],
    exclusions: signed?.exclusions ?? '',
    coverage: (
      await db.select().from(checklistSteps).where(eq(checklistSteps.assessmentId, id)).orderBy(checklistSteps.position)
    ).map(({ section, code, text, state, results, findingIds }) => ({
      ...{ section: words.of(section), code, text: words.of(text), state, results },
      findingIds: findingIds.filter((each) => entries.some((entry) => entry.id === each)),
    })),
    findings: entries,
    images: await storageKeysOf(context, assessment.projectId, shown),
  };
  const edition = {
    number,
    on: actor.today,
    author: await nameOf(context, assessment.submittedById),
    approver: isDraft ? null : await nameOf(context, actor.userId),
    changes: before ? changesSince(before, document) : t('First issue.'),
  };
  return { ...document, editions: [...(before?.editions ?? []), edition] };
}

/** An approved report as of today: its wording as it was, with each finding's present status and last retest. */
export async function broughtUpToDate(
  context: Context,
  { projectId, customerId, reportTypeId }: AssessmentRow,
  approved: ReportDocument,
): Promise<ReportDocument> {
  const { db, actor } = context;
  const { timeZone } = await loadFirm(db);
  const userName = (id: SQLWrapper): SQL<string | null> => selectable(lookUp(users.name, users, eq(users.id, id)));
  const rows = await db
    .select({
      ...{ id: findings.id, status: findings.status, dueOn: findings.dueOn },
      locations: locationsWhere(eq(findingLocations.published, true)),
      assignee: userName(whileOnProject(findings.assigneeId, findings, actor.today)),
    })
    .from(findings)
    .where(allOf(eq(findings.projectId, projectId), isNotNull(findings.publishedAt)));
  const recorded = await db
    .select({ retest: retests, engineer: userName(retests.engineerId) })
    .from(retests)
    .where(allOf(eq(retests.projectId, projectId), sql`${retests.status} in ('fixed', 'open')`))
    .orderBy(retests.sequence);
  const present = new Map(rows.map(({ id, ...row }) => [id, row]));
  const latest = new Map(recorded.map((row) => [row.retest.findingId, row]));
  const shown = approved.findings.flatMap(({ id }) => latest.get(id)?.retest.imageIds ?? []);
  const branding = await brandingFor(db, { customerId });
  const { look, design } = await freezeDesign(db, await loadType(db, reportTypeId), customerId, branding);
  return {
    ...{ ...approved, design },
    branding: { ...branding, reportFooter: (await loadWords(db, approved.language)).of(branding.reportFooter) },
    // It looks as the firm's documents do today, and says what was approved.
    look: { ...approved.look, ...DesignLook.parse(look) },
    issuedOn: actor.today,
    images: { ...approved.images, ...(await storageKeysOf(context, projectId, shown)) },
    findings: approved.findings.map((entry) => {
      const { assignee = null, ...now } = present.get(entry.id) ?? {};
      const { retest, engineer = null } = latest.get(entry.id) ?? {};
      const result = retest?.recordedAt && {
        ...{ on: dateIn(timeZone, retest.recordedAt), isFixed: retest.status === 'fixed', engineer },
        ...{ evidence: retest.evidence, locations: retest.locations },
      };
      return { ...entry, ...now, since: { reportedStatus: entry.status, assignee, retest: result || null } };
    }),
  };
}

/** Reads in small batches, so that the embedded database answers other requests in between. */
export async function withWording({ db }: Context, document: ReportDocument): Promise<FullReport> {
  const wordings = new Map<string, Wording>();
  // A field that has become internal since the approval stays out of whatever is made now.
  const open = await loadPublicFields(db);
  const fields = document.fields.filter(({ key }) => open.some((field) => field.key === key));
  for (let start = 0; start < document.findings.length; start += WORDING_BATCH) {
    const ids = document.findings.slice(start, start + WORDING_BATCH).map(({ revisionId }) => revisionId);
    for (const revision of await db.select().from(findingRevisions).where(inArray(findingRevisions.id, ids)))
      wordings.set(revision.id, { ...wordingOf(revision), custom: valuesFor(fields, revision.custom) });
    await setImmediate();
  }
  const categories = new Map(Object.entries(document.categories ?? {}));
  const full = document.findings.flatMap((entry) => {
    const wording = wordings.get(entry.revisionId);
    if (!wording && !document.isDraft)
      throw new Error(t('The approved text of {reference} is missing.', { reference: entry.reference }));
    return wording ? { ...entry, ...wording, category: categories.get(wording.category) ?? wording.category } : [];
  });
  return { ...document, fields, findings: full };
}

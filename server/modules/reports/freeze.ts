import { setImmediate } from 'node:timers/promises';
import { desc, eq, inArray, isNotNull, sql, type SQL } from 'drizzle-orm';
import { dateIn } from '@contract/dates';
import { imageIdsIn } from '@contract/markdown';
import { worstFirst } from '@contract/severity';
import { countOf, fieldLabel, listOf } from '@contract/text';
import { brandingFor, loadFirm } from '../../access/firm';
import type { Context } from '../../platform/context';
import { allOf, among, inBatches, jsonRows, lookUp, selectable, theRow } from '../../platform/database/sql';
import { authorizations, bookings, REPORT_TEXTS, type AssessmentRow } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { customers } from '../../schema/companies';
import { reportDocuments, uploads } from '../../schema/files';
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
import type { FindingEntry, FullReport, ReportDocument } from './document';
import { loadLook } from './look';

const WORDING_BATCH = 50;
const MOST_CHANGES_NAMED = 8;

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

export async function lastApproved({ db }: Context, assessmentId: string): Promise<ReportDocument | undefined> {
  const [last] = await db
    .select()
    .from(reportDocuments)
    .where(allOf(eq(reportDocuments.assessmentId, assessmentId), isNotNull(reportDocuments.edition)))
    .orderBy(desc(reportDocuments.edition))
    .limit(1);
  return last?.content as ReportDocument | undefined;
}

/** Worked out rather than taken from the manager's reason for the correction, which is for the team. */
function changesSince(before: ReportDocument, assessment: AssessmentRow, entries: FindingEntry[]): string {
  const revisions = new Map(before.findings.map(({ id, revisionId }) => [id, revisionId]));
  const kept = new Set(entries.map(({ id }) => id));
  const named = (some: FindingEntry[]): string[] =>
    some.length > MOST_CHANGES_NAMED ? [countOf(some.length, 'finding')] : some.map(({ reference }) => reference);
  const texts = REPORT_TEXTS.filter((field) => before[field] !== assessment[field]);
  const changes = Object.entries({
    Changed: [
      ...texts.map((field) => `the ${fieldLabel(field).toLowerCase()}`),
      ...named(entries.filter(({ id, revisionId }) => revisions.has(id) && revisions.get(id) !== revisionId)),
    ],
    Added: named(entries.filter(({ id }) => !revisions.has(id))),
    Removed: named(before.findings.filter(({ id }) => !kept.has(id))),
  }).flatMap(([verb, what]) => (what.length > 0 ? `${verb} ${listOf(what)}.` : []));
  return changes.join(' ') || 'Issued again.';
}

/** What the report says now. The caller has checked that the actor may read this assessment's content. */
export async function freezeReport(
  context: Context,
  assessment: AssessmentRow,
  isDraft: boolean,
): Promise<ReportDocument> {
  const { db, actor } = context;
  const { id, name, startsOn, endsOn, executiveSummary, scope, methodology, limitations, customerId } = assessment;
  const rows = await db
    .select({
      ...{ id: findings.id, revisionId: findingRevisions.id, reference: findings.reference },
      ...{ status: findings.status, dueOn: findings.dueOn },
      locations: locationsWhere(eq(findingLocations.inDraft, true)),
      revision: { severity: findingRevisions.severity, imageIds: findingRevisions.imageIds },
    })
    .from(assessmentFindings)
    .innerJoin(findings, eq(findings.id, assessmentFindings.findingId))
    .innerJoin(findingRevisions, eq(findingRevisions.id, findings.currentRevisionId))
    .where(allOf(eq(assessmentFindings.assessmentId, id), eq(assessmentFindings.included, true)))
    .orderBy(assessmentFindings.position);
  const shown = REPORT_TEXTS.flatMap((field) => imageIdsIn(assessment[field]));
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
  const engineers = await db
    .select()
    .from(users)
    .where(among(users.id, bookings.userId, eq(bookings.assessmentId, id)))
    .orderBy(users.name);
  const before = await lastApproved(context, id);
  const edition = {
    number: (before?.editions.length ?? 0) + 1,
    on: actor.today,
    author: await nameOf(context, assessment.submittedById),
    approver: isDraft ? null : await nameOf(context, actor.userId),
    changes: before ? changesSince(before, assessment, entries) : 'First issue.',
  };
  return {
    ...{ name, startsOn, endsOn, executiveSummary, scope, methodology, limitations, isDraft },
    customer: theRow(await db.select().from(customers).where(eq(customers.id, customerId))).name,
    branding: await brandingFor(db, { customerId }),
    look: (await loadLook(db)).look,
    issuedOn: actor.today,
    editions: [...(before?.editions ?? []), edition],
    engineers: engineers.map((engineer) => engineer.name),
    targets: signed?.scope ?? [],
    exclusions: signed?.exclusions ?? '',
    coverage: await db
      .select({ section: checklistSteps.section, text: checklistSteps.text, state: checklistSteps.state })
      .from(checklistSteps)
      .where(eq(checklistSteps.assessmentId, id))
      .orderBy(checklistSteps.position),
    findings: entries,
    images: await storageKeysOf(context, assessment.projectId, shown),
  };
}

/** An approved report as of today: its wording as it was, with each finding's present status and last retest. */
export async function broughtUpToDate(
  context: Context,
  { projectId, customerId }: AssessmentRow,
  approved: ReportDocument,
): Promise<ReportDocument> {
  const { db, actor } = context;
  const { timeZone } = await loadFirm(db);
  const userName = (id: typeof findings.assigneeId | typeof retests.engineerId): SQL<string | null> =>
    selectable(lookUp(users.name, users, eq(users.id, id)));
  const rows = await db
    .select({
      ...{ id: findings.id, status: findings.status, dueOn: findings.dueOn },
      locations: locationsWhere(eq(findingLocations.published, true)),
      assignee: userName(findings.assigneeId),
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
  return {
    ...approved,
    branding: await brandingFor(db, { customerId }),
    look: (await loadLook(db)).look,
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
  for (let start = 0; start < document.findings.length; start += WORDING_BATCH) {
    const ids = document.findings.slice(start, start + WORDING_BATCH).map(({ revisionId }) => revisionId);
    for (const revision of await db.select().from(findingRevisions).where(inArray(findingRevisions.id, ids)))
      wordings.set(revision.id, wordingOf(revision));
    await setImmediate();
  }
  const full = document.findings.flatMap((entry) => {
    const wording = wordings.get(entry.revisionId);
    if (!wording && !document.isDraft) throw new Error(`The approved text of ${entry.reference} is missing.`);
    return wording ? { ...entry, ...wording } : [];
  });
  return { ...document, findings: full };
}

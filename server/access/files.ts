import { t } from '@contract/i18n';
import { holdsRole } from '@contract/roles';
import { eq, inArray, ne, sql, type SQL } from 'drizzle-orm';
import { imageIdsIn } from '@contract/markdown';
import type { Actor } from '../platform/actor';
import type { Context } from '../platform/context';
import { allOf, among, anyOf, someRow } from '../platform/database/sql';
import { invalid } from '../platform/errors';
import { RASTER_TYPES } from '../platform/http/transfer';
import { assessments, authorizations, REPORT_TEXTS } from '../schema/assessments';
import { reportSections } from '../schema/desk';
import { reports, uploads } from '../schema/files';
import { findingRevisions, findings } from '../schema/findings';
import { retests } from '../schema/remediation';
import { proofreads } from './assessments';
import { defineOwnedScope } from './deletions';
import { findingScope } from './findings';
import { isInsider } from './projects';
import { isConfirmedClientOf, isOnTeam, receivesResults } from './standing';

/** The upload is an image in the revision that the actor is shown of some finding. */
function illustratesFinding(actor: Actor): SQL {
  const shown = actor.accountType === 'staff' ? findings.currentRevisionId : findings.publishedRevisionId;
  const readable = allOf(eq(findings.projectId, uploads.projectId), findingScope.where(actor));
  return someRow(
    findingRevisions,
    allOf(among(findingRevisions.id, shown, readable), sql`${uploads.id} = any(${findingRevisions.imageIds})`),
  );
}

const isRetestEvidence = someRow(
  retests,
  allOf(eq(retests.projectId, uploads.projectId), sql`${uploads.id} = any(${retests.imageIds})`),
);

export const isSignedPaper = someRow(
  authorizations,
  allOf(eq(authorizations.assessmentId, uploads.assessmentId), eq(authorizations.paperUploadId, uploads.id)),
);

/** A text of the assessment, which is a row of `assessments`, shows the upload. */
export const illustratesReport = allOf(
  eq(assessments.projectId, uploads.projectId),
  anyOf(
    ...REPORT_TEXTS.map((field) => sql`strpos(${assessments[field]}, ${uploads.id}::text) > 0`),
    someRow(
      reportSections,
      allOf(
        eq(reportSections.assessmentId, assessments.id),
        sql`strpos(${reportSections.text}, ${uploads.id}::text) > 0`,
      ),
    ),
  ),
);

export const uploadScope = defineOwnedScope('file', uploads, (actor) =>
  anyOf(
    isOnTeam(actor, uploads.projectId),
    allOf(eq(uploads.inNotebook, false), proofreads(actor, uploads.assessmentId)),
    // A round that starts from the last one's texts shows that round's screenshots.
    holdsRole(actor, 'proofreader') &&
      someRow(assessments, allOf(illustratesReport, proofreads(actor, assessments.id))),
    allOf(anyOf(eq(uploads.shared, true), isSignedPaper), isConfirmedClientOf(actor, uploads)),
    illustratesFinding(actor),
    allOf(isRetestEvidence, isConfirmedClientOf(actor, uploads)),
  ),
);

const isReadableReport = (actor: Actor): SQL =>
  allOf(
    eq(reports.variant, 'report'),
    anyOf(
      isOnTeam(actor, reports.projectId),
      proofreads(actor, reports.assessmentId),
      allOf(eq(reports.kind, 'final'), receivesResults(actor, reports)),
    ),
  );

/** These tell of retests and assignees, which a partner does not get with shared results. */
const isReadableDocument = (actor: Actor): SQL => allOf(ne(reports.variant, 'report'), isInsider(actor, reports));

export const reportScope = defineOwnedScope('report', reports, isReadableReport);
/** What is made from an approved report: summaries, retest reports, trackers, exports and letters. */
export const documentScope = defineOwnedScope('document', reports, isReadableDocument);
export const reportFileScope = defineOwnedScope('report', reports, (actor) =>
  anyOf(isReadableReport(actor), isReadableDocument(actor)),
);

/** Refuses Markdown that shows an image which is not this project's, or which the actor may not see. */
export async function requireOwnImages<Field extends string>(
  { db, actor }: Context,
  projectId: string,
  texts: Partial<Record<Field, string>>,
  fields: readonly Field[],
): Promise<void> {
  for (const field of fields) {
    const ids = imageIdsIn(texts[field] ?? '');
    if (ids.length === 0) continue;
    const own = allOf(inArray(uploads.id, ids), eq(uploads.projectId, projectId), uploadScope.where(actor));
    const found = await db.select({ name: uploads.name, contentType: uploads.contentType }).from(uploads).where(own);
    if (found.length < ids.length)
      throw invalid({ [field]: t("An image here was not found among this project's uploads.") });
    const other = found.find(({ contentType }) => !RASTER_TYPES.includes(contentType));
    if (other)
      throw invalid({
        [field]: t('{other} cannot be shown in a text. Save it as PNG, JPEG, GIF or WebP, and upload that.', {
          other: other.name,
        }),
      });
  }
}

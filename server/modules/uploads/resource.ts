import { eq, isNotNull, sql, type SQL } from 'drizzle-orm';
import { uploadRecords } from '@contract/records/uploads';
import { StaffUpload, Upload } from '@contract/schemas/files';
import { illustratesReport, isSignedPaper, uploadScope } from '../../access/files';
import { isOnTeam } from '../../access/standing';
import type { Actor } from '../../platform/actor';
import { allOf, among, anyOf, referenceTo, someRow } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { assessments } from '../../schema/assessments';
import { uploads } from '../../schema/files';
import { findingRevisions, findings } from '../../schema/findings';
import { notes } from '../../schema/notebook';
import { users } from '../../schema/users';

function inRevision(which: SQL): SQL<boolean> {
  const ofProject = among(findingRevisions.findingId, findings.id, eq(findings.projectId, uploads.projectId));
  return someRow(findingRevisions, allOf(ofProject, which, sql`${uploads.id} = any(${findingRevisions.imageIds})`));
}
const isRevision = (pointer: typeof findings.currentRevisionId | typeof findings.publishedRevisionId): SQL =>
  among(findingRevisions.id, pointer, eq(findings.projectId, uploads.projectId));

/** A text that is being written or was ever published shows it, or it is a signed paper. */
export const isInUse = anyOf(
  isSignedPaper,
  inRevision(anyOf(isRevision(findings.currentRevisionId), isNotNull(findingRevisions.publishedAt))),
  someRow(
    findings,
    allOf(eq(findings.projectId, uploads.projectId), sql`strpos(${findings.custom}::text, ${uploads.id}::text) > 0`),
  ),
  someRow(assessments, illustratesReport),
  someRow(
    notes,
    allOf(
      eq(notes.assessmentId, uploads.assessmentId),
      eq(uploads.inNotebook, true),
      sql`strpos(${notes.text}, ${uploads.id}::text) > 0`,
    ),
  ),
);

export const mayDelete = (actor: Actor): SQL<boolean> =>
  anyOf(isOnTeam(actor, uploads.projectId), eq(uploads.createdById, actor.userId));

/** What the customer sent stays theirs to see. */
export const mayShare = (actor: Actor): SQL<boolean> =>
  allOf(
    isOnTeam(actor, uploads.projectId),
    eq(uploads.inNotebook, false),
    among(uploads.createdById, users.id, eq(users.accountType, 'staff')),
  );

export const uploadResource = defineResource(uploadRecords, {
  scope: uploadScope,
  computed: (actor) => ({
    url: sql<string>`'/api/uploads/' || ${uploads.id} || '/file'`,
    createdBy: referenceTo(users, uploads.createdById),
    published: anyOf(isSignedPaper, inRevision(isRevision(findings.publishedRevisionId))),
    isDeletable: sql<boolean>`(${mayDelete(actor)} and not ${isInUse})`,
    isSharable: mayShare(actor),
  }),
  viewFor: (actor) => (actor.accountType === 'staff' ? StaffUpload : Upload),
  can: ({ isDeletable, isSharable }) => [...(isSharable ? ['share'] : []), ...(isDeletable ? ['delete'] : [])],
});

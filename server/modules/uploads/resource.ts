import { eq, isNotNull, sql, type SQL } from 'drizzle-orm';
import { ROLES } from '@contract/roles';
import { StaffUpload, Upload } from '@contract/schemas/files';
import { isSignedPaper, uploadScope } from '../../access/files';
import { isOnTeam } from '../../access/standing';
import type { Actor } from '../../platform/actor';
import { allOf, among, anyOf, referenceTo, someRow } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { assessments, REPORT_TEXTS } from '../../schema/assessments';
import { uploads } from '../../schema/files';
import { findingRevisions, findings } from '../../schema/findings';
import { users } from '../../schema/users';

export const UPLOAD_READERS = ROLES.filter((role) => role !== 'sales');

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
    assessments,
    allOf(
      eq(assessments.projectId, uploads.projectId),
      anyOf(...REPORT_TEXTS.map((field) => sql`strpos(${assessments[field]}, ${uploads.id}::text) > 0`)),
    ),
  ),
);

export const mayDelete = (actor: Actor): SQL<boolean> =>
  anyOf(isOnTeam(actor, uploads.projectId), eq(uploads.createdById, actor.userId));

/** What the customer sent stays theirs to see. */
export const mayShare = (actor: Actor): SQL<boolean> =>
  allOf(isOnTeam(actor, uploads.projectId), among(uploads.createdById, users.id, eq(users.accountType, 'staff')));

export const uploadResource = defineResource({
  name: 'upload',
  plural: 'uploads',
  scope: uploadScope,
  readers: UPLOAD_READERS,
  computed: (actor) => ({
    url: sql<string>`'/api/uploads/' || ${uploads.id} || '/file'`,
    createdBy: referenceTo(users, uploads.createdById),
    published: anyOf(isSignedPaper, inRevision(isRevision(findings.publishedRevisionId))),
    isDeletable: sql<boolean>`(${mayDelete(actor)} and not ${isInUse})`,
    isSharable: mayShare(actor),
  }),
  views: [Upload, StaffUpload],
  viewFor: (actor) => (actor.accountType === 'staff' ? StaffUpload : Upload),
  search: ['name'],
  filters: ['shared'],
  sort: ['-createdAt', 'name', 'size'],
  can: ({ isDeletable, isSharable }) => [...(isSharable ? ['share'] : []), ...(isDeletable ? ['delete'] : [])],
});

import { desc, eq, getTableColumns } from 'drizzle-orm';
import { z } from 'zod';
import { FINDING_SECTIONS } from '@contract/lifecycles/findings';
import { imageIdsIn } from '@contract/markdown';
import { FindingRevision } from '@contract/schemas/writing';
import { findingScope } from '../../access/findings';
import { WRITERS } from '../../access/writing';
import { continuesTyping } from '../../platform/autosave';
import type { Work } from '../../platform/context';
import { referenceTo, selectable } from '../../platform/database/sql';
import { read } from '../../platform/http/route';
import { findingRevisions, wordingOf, type FindingRow } from '../../schema/findings';
import { users } from '../../schema/users';

const MOST_LISTED = 200;

export const imageIdsOf = (finding: FindingRow): string[] => [
  ...new Set(FINDING_SECTIONS.flatMap((section) => imageIdsIn(finding[section]))),
];

/** Folds an autosave into the newest revision, if that is the same run of typing. The first, the published and a model's are never touched. */
export async function extendRevision(work: Work, finding: FindingRow): Promise<boolean> {
  const [last, earlier] = await work.db
    .select()
    .from(findingRevisions)
    .where(eq(findingRevisions.findingId, finding.id))
    .orderBy(desc(findingRevisions.sequence))
    .limit(2);
  if (!last || !earlier || last.publishedAt || last.byModel) return false;
  const texts = FINDING_SECTIONS.map((section): [string, string] => [last[section], finding[section]]);
  if (!continuesTyping(work, { ...last, authorId: last.createdById }, texts)) return false;
  await work.db
    .update(findingRevisions)
    .set({ ...wordingOf(finding), imageIds: imageIdsOf(finding) })
    .where(eq(findingRevisions.id, last.id));
  return true;
}

export const revisionsRoute = read(
  '/findings/:id/revisions',
  {
    summary: `A finding's latest ${MOST_LISTED} revisions, newest first`,
    roles: WRITERS,
    subject: findingScope,
    reply: { revisions: z.array(FindingRevision) },
  },
  async ({ context, params }) => {
    await findingScope.load(context, params.id);
    const author = selectable(referenceTo(users, findingRevisions.createdById));
    return {
      revisions: await context.db
        .select({ ...getTableColumns(findingRevisions), author })
        .from(findingRevisions)
        .where(eq(findingRevisions.findingId, params.id))
        .orderBy(desc(findingRevisions.sequence))
        .limit(MOST_LISTED),
    };
  },
);

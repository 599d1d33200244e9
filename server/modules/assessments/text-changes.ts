import { desc, eq, gte, isNull, sql, type SQL } from 'drizzle-orm';
import { assessmentCalls } from '@contract/calls/assessments';
import { WRITERS } from '@contract/records/checks';
import { TextChange } from '@contract/schemas/desk';
import { assessmentScope, loadAssessmentContent } from '../../access/assessments';
import { userIdOf } from '../../platform/actor';
import { continuesTyping } from '../../platform/autosave';
import type { Context, Work } from '../../platform/context';
import { allOf, lookUp, referenceTo, selectable } from '../../platform/database/sql';
import { read } from '../../platform/http/route';
import { reviews, type AssessmentRow } from '../../schema/assessments';
import { textChanges } from '../../schema/desk';
import { findings } from '../../schema/findings';
import { users } from '../../schema/users';

export interface Edit {
  findingId?: string;
  field: string;
  before: string;
  after: string;
  byModel?: boolean;
}

const MOST_LISTED = 1000;

const roundOf = ({ db }: Context, assessmentId: string): Promise<number> =>
  db.$count(reviews, eq(reviews.assessmentId, assessmentId));

/** Logs edits to a locked assessment, before its version is raised. One run of typing stays one entry. */
export async function logEdits(work: Work, assessment: AssessmentRow, edits: Edit[]): Promise<void> {
  const { db, now } = work;
  const { id: assessmentId, customerId, stage, version: fromVersion } = assessment;
  const moment = { round: await roundOf(work, assessmentId), whileProofread: stage === 'draft' };
  const authorId = userIdOf(work.actor);
  for (const edit of edits) {
    const ofFinding = edit.findingId ? eq(textChanges.findingId, edit.findingId) : isNull(textChanges.findingId);
    const [last] = await db
      .select()
      .from(textChanges)
      .where(allOf(eq(textChanges.assessmentId, assessmentId), ofFinding, eq(textChanges.field, edit.field)))
      .orderBy(desc(textChanges.sequence))
      .limit(1);
    const isSameRun =
      last?.round === moment.round &&
      last.whileProofread === moment.whileProofread &&
      last.after === edit.before &&
      !last.byModel &&
      !edit.byModel &&
      continuesTyping(work, last, [[edit.before, edit.after]]);
    if (isSameRun)
      await db.update(textChanges).set({ after: edit.after, fromVersion }).where(eq(textChanges.id, last.id));
    else
      await db
        .insert(textChanges)
        .values({ ...edit, ...moment, assessmentId, customerId, authorId, fromVersion, createdAt: now });
  }
}

/** The newest, oldest first. */
async function listChanges({ db }: Context, assessmentId: string, within?: SQL): Promise<TextChange[]> {
  const { id, createdAt, findingId, field, before, after, round, whileProofread, byModel } = textChanges;
  const title = sql`${findings.reference} || ' ' || ${findings.title}`;
  const rows = await db
    .select({
      ...{ id, createdAt, findingId, field, before, after, round, whileProofread, byModel },
      finding: selectable(lookUp<string>(title, findings, eq(findings.id, findingId))),
      author: selectable(referenceTo(users, textChanges.authorId)),
    })
    .from(textChanges)
    .where(allOf(eq(textChanges.assessmentId, assessmentId), within))
    .orderBy(desc(textChanges.sequence))
    .limit(MOST_LISTED);
  return rows.toReversed();
}

export function othersChangesSince(context: Context, assessmentId: string, version: number): Promise<TextChange[]> {
  const byOthers = sql`${textChanges.authorId} is distinct from ${context.actor.userId}`;
  return listChanges(context, assessmentId, allOf(gte(textChanges.fromVersion, version), byOthers));
}

export const changesRoute = read(
  assessmentCalls['GET /assessments/:id/changes'],
  {
    roles: WRITERS,
    subject: assessmentScope,
  },
  async ({ context, params }) => {
    const { id } = await loadAssessmentContent(context, params.id);
    return { round: await roundOf(context, id), changes: await listChanges(context, id) };
  },
);

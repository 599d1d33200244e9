import { deskCalls } from '@contract/calls/desk';
import { FINDING_SECTIONS } from '@contract/lifecycles/findings';
import { WRITERS } from '@contract/records/checks';
import { TEAM } from '@contract/roles';
import { OutlineEntry } from '@contract/schemas/desk';
import { eq, sql } from 'drizzle-orm';
import { assessmentScope, loadAssessmentContent, lockAssessmentFor } from '../../access/assessments';
import { loadSections, textsOfReport } from '../../access/outline';
import { noteTextChange } from '../../modules/assessments';
import { arrangeOutline, outlineOf } from '../../modules/findings';
import type { Context } from '../../platform/context';
import { allOf, among } from '../../platform/database/sql';
import { command, read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import type { AssessmentRow } from '../../schema/assessments';
import { assessmentFindings, findingRevisions, findings } from '../../schema/findings';

const inWords = (outline: OutlineEntry[]): string =>
  outline.flatMap(({ included, reference }) => (included ? reference : [])).join(', ');

/** Found by their spelling, since parsing a whole report for each keystroke's refresh would be slow. */
const FIGURE = /!\[((?:\\.|[^\\\]]){0,2000})\]\(\/api\/uploads\/([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\/file/g;

async function figuresOf({ db }: Context, assessment: AssessmentRow): Promise<{ id: string; caption: string }[]> {
  const included = allOf(eq(assessmentFindings.assessmentId, assessment.id), eq(assessmentFindings.included, true));
  const revisions = await db
    .select()
    .from(findingRevisions)
    .where(
      allOf(
        among(
          findingRevisions.id,
          findings.currentRevisionId,
          among(findings.id, assessmentFindings.findingId, included),
        ),
        sql`cardinality(${findingRevisions.imageIds}) > 0`,
      ),
    );
  const texts = [
    ...textsOfReport(assessment, await loadSections(db, assessment)).map(({ markdown }) => markdown),
    ...revisions.flatMap((revision) => [
      ...FINDING_SECTIONS.map((section) => revision[section]),
      ...Object.values(revision.custom).map(String),
    ]),
  ];
  const captions = new Map(
    texts.flatMap((text) => [...text.matchAll(FIGURE)].map(([, caption = '', id = '']) => [id, caption] as const)),
  );
  return [...captions].map(([id, caption]) => ({ id, caption: caption.replace(/\\(.)/g, '$1') }));
}

export const arrangeReportFlow: Module = {
  routes: [
    read(
      deskCalls['GET /assessments/:id/figures'],
      { roles: WRITERS, subject: assessmentScope },
      async ({ context, params }) => ({
        figures: await figuresOf(context, await loadAssessmentContent(context, params.id)),
      }),
    ),
    read(
      deskCalls['GET /assessments/:id/outline'],
      { roles: WRITERS, subject: assessmentScope },
      async ({ context, params }) => ({
        outline: await outlineOf(context, (await loadAssessmentContent(context, params.id)).id),
      }),
    ),
    command(
      deskCalls['POST /assessments/:id/outline'],
      {
        roles: TEAM,
        subject: assessmentScope,
      },
      async ({ work, params, body }) => {
        const { assessment } = await lockAssessmentFor(work, params.id, 'edit');
        const before = inWords(await arrangeOutline(work, params.id, body));
        const outline = await outlineOf(work, params.id);
        if (inWords(outline) !== before) {
          await noteTextChange(work, [params.id], [{ field: 'findings', before, after: inWords(outline) }]);
          await work.record('assessment.arranged', assessment);
        }
        return { outline };
      },
    ),
  ],
};

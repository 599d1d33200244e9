import { z } from 'zod';
import { TEAM } from '@contract/roles';
import { OutlineChanges, OutlineEntry } from '@contract/schemas/writing';
import { assessmentScope, loadAssessmentContent, lockAssessmentFor } from '../access/assessments';
import { WRITERS } from '../access/writing';
import { noteTextChange } from '../modules/assessments';
import { arrangeOutline, outlineOf } from '../modules/findings';
import { command, read } from '../platform/http/route';
import type { Module } from '../platform/module';

const reply = { outline: z.array(OutlineEntry) };
const inWords = (outline: OutlineEntry[]): string =>
  outline.flatMap(({ included, reference }) => (included ? reference : [])).join(', ');

export const arrangeReportFlow: Module = {
  routes: [
    read(
      '/assessments/:id/outline',
      { summary: "The report's findings, in its order", roles: WRITERS, subject: assessmentScope, reply },
      async ({ context, params }) => ({
        outline: await outlineOf(context, (await loadAssessmentContent(context, params.id)).id),
      }),
    ),
    command(
      '/assessments/:id/outline',
      {
        summary: 'Reorder findings within their severity, leave some out of the report, or put them back',
        roles: TEAM,
        subject: assessmentScope,
        body: OutlineChanges,
        reply,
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

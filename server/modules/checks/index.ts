import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { TEAM } from '@contract/roles';
import { Check } from '@contract/schemas/assessments';
import { assessmentScope, loadAssessmentContent } from '../../access/assessments';
import type { Context } from '../../platform/context';
import { allOf, among } from '../../platform/database/sql';
import { read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { assessmentFindings, findings } from '../../schema/findings';
import { RULES } from './rules';

async function runChecks(context: Context, assessmentId: string): Promise<Check[]> {
  const assessment = await loadAssessmentContent(context, assessmentId);
  const included = allOf(eq(assessmentFindings.assessmentId, assessmentId), eq(assessmentFindings.included, true));
  const held = await context.db
    .select()
    .from(findings)
    .where(among(findings.id, assessmentFindings.findingId, included))
    .orderBy(findings.number);
  return RULES.flatMap((rule) => rule({ assessment, findings: held }));
}

export const checksModule: Module = {
  routes: [
    read(
      '/assessments/:id/checks',
      {
        summary: 'The proofreading checks. They warn and never block',
        roles: [...TEAM, 'proofreader'],
        subject: assessmentScope,
        reply: { checks: z.array(Check) },
      },
      async ({ context, params }) => ({ checks: await runChecks(context, params.id) }),
    ),
  ],
};

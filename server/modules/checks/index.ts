import { z } from 'zod';
import { Check } from '@contract/schemas/assessments';
import { Id } from '@contract/schemas/common';
import { assessmentScope, loadAssessmentContent } from '../../access/assessments';
import { WRITERS } from '../../access/writing';
import { read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { missingParts, outsideScope, severityAgainstVector } from './completeness';
import { nearDuplicates, summaryCounts } from './consistency';
import { dictionaryRoutes } from './dictionary';
import { forgetLanguageResults, language } from './language';
import { leftovers, otherCustomers } from './leftovers';
import { readReport } from './report';
import { secrets } from './secrets';

/** Those whose miss would do most harm come first. */
const QUICK_RULES = [
  otherCustomers,
  secrets,
  leftovers,
  summaryCounts,
  outsideScope,
  missingParts,
  severityAgainstVector,
  nearDuplicates,
];

export const checksModule: Module = {
  routines: [forgetLanguageResults],
  routes: [
    ...dictionaryRoutes,
    read(
      '/assessments/:id/checks',
      {
        summary: 'The proofreading checks. They warn and never block',
        roles: WRITERS,
        subject: assessmentScope,
        query: z.object({
          findingId: Id.optional().describe('Only the checks of this finding'),
          language: z.enum(['true', 'false']).default('true').describe('Spelling and grammar, which take seconds'),
        }),
        reply: { checks: z.array(Check) },
      },
      async ({ context, params, query }) => {
        const report = await readReport(context, await loadAssessmentContent(context, params.id), query.findingId);
        const found: Check[][] = [];
        for (const rule of query.language === 'true' ? [...QUICK_RULES, language] : QUICK_RULES)
          found.push(await rule(report, context));
        return { checks: found.flat().filter(({ findingId }) => !query.findingId || findingId === query.findingId) };
      },
    ),
  ],
};

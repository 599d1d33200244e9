import { setImmediate } from 'node:timers/promises';
import { checkCalls } from '@contract/calls/checks';
import { t } from '@contract/i18n';
import { WRITERS } from '@contract/records/checks';
import { Check } from '@contract/schemas/assessments';
import { assessmentScope, loadAssessmentContent } from '../../access/assessments';
import type { Context } from '../../platform/context';
import { ApiError } from '../../platform/errors';
import { read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import type { AssessmentRow } from '../../schema/assessments';
import { carriedTexts, missingParts, outsideScope, requiredFields, severityAgainstVector } from './completeness';
import { nearDuplicates, summaryCounts } from './consistency';
import { dictionaryRoutes } from './dictionary';
import { forgetLanguageResults, language } from './language';
import { leftovers, otherCustomers } from './leftovers';
import { otherLanguages } from './other-language';
import { brokenReferences, unfilledPlaceholders } from './placeholders';
import { readReport } from './report';
import { secrets } from './secrets';

export { addWord } from './dictionary';

export { maskSecrets } from './secrets';

/** Those whose miss would do most harm come first. */
const QUICK_RULES = [
  otherCustomers,
  secrets,
  unfilledPlaceholders,
  requiredFields,
  leftovers,
  brokenReferences,
  carriedTexts,
  summaryCounts,
  outsideScope,
  missingParts,
  severityAgainstVector,
  nearDuplicates,
  otherLanguages,
];

const MOST_NAMED = 3;

/** Refuses a report with a required field that is empty and, for an approval, one with an unfilled placeholder. */
export async function requireComplete(
  context: Context,
  assessment: AssessmentRow,
  move: 'submitted' | 'approved',
): Promise<void> {
  const report = await readReport(context, assessment);
  const found = [
    ...(await requiredFields(report, context)),
    ...(move === 'approved' ? await unfilledPlaceholders(report, context) : []),
  ];
  const checks = found.filter(({ blocks }) => blocks);
  if (checks.length === 0) return;
  const more =
    checks.length > MOST_NAMED ? ` ${t('The checks list {count} more.', { count: checks.length - MOST_NAMED })}` : '';
  const named = checks.slice(0, MOST_NAMED).map(({ message }) => message);
  throw new ApiError(
    409,
    'incomplete',
    t('This report cannot be {move, select, submitted {submitted} other {approved}} yet. {named}{more}', {
      move,
      named: named.join(' '),
      more,
    }),
    { checks },
  );
}

export default {
  routines: [forgetLanguageResults],
  routes: [
    ...dictionaryRoutes,
    read(
      checkCalls['GET /assessments/:id/checks'],
      {
        roles: WRITERS,
        subject: assessmentScope,
      },
      async ({ context, params, query }) => {
        const report = await readReport(context, await loadAssessmentContent(context, params.id), query.findingId);
        // Parsing a long report must not hold up other requests.
        for (const text of report.texts) if (text.prose) await setImmediate();
        const found: Check[][] = [];
        for (const rule of QUICK_RULES) found.push(await rule(report, context));
        if (query.language === 'true')
          found.push(
            await language({ ...report, texts: report.texts.filter(({ isStandard }) => !isStandard) }, context),
          );
        return { checks: found.flat().filter(({ findingId }) => !query.findingId || findingId === query.findingId) };
      },
    ),
  ],
} satisfies Module;

import { MATRIX_FIELDS, pathOf } from '@contract/finding-fields';
import { t } from '@contract/i18n';
import { formatScore } from '@contract/numbers';
import { blocksIn } from '@contract/placeholders';
import type { Check } from '@contract/schemas/assessments';
import { SEVERITY_LABELS, severityOfScore } from '@contract/severity';
import { valueWord } from '@contract/words/values';
import { coverageOf } from '../../access/coverage';
import { unfilledFields } from '../../access/finding-fields';
import { loadSections, textsOfReport } from '../../access/outline';
import { previousRound } from '../../access/report-values';
import { checkAt, checkOn, type Rule } from './report';

export const requiredFields: Rule = ({ findings, fields, affected }) =>
  findings.flatMap((finding) =>
    unfilledFields(fields, finding, affected.get(finding.id)?.length ?? 0).map((field) => ({
      ...checkOn(
        finding,
        field.key === 'cvssVector' ? 'rating' : pathOf(field),
        'missing-field',
        t('needs “{label}”.', { label: field.label }),
      ),
      blocks: true,
    })),
  );

export const missingParts: Rule = ({ assessment, findings, affected, sections, fields, texts }) => {
  const isAdvised = (key: string): boolean => fields.some((field) => field.key === key && !field.required);
  const ofReport = (rule: string, field: string, message: string): Check => ({ rule, field, message, findingId: null });
  const hasMatrix = texts.some(({ finding, markdown }) => !finding && blocksIn(markdown).includes('riskMatrix'));
  const isInUse = findings.some(({ custom }) => MATRIX_FIELDS.some((key) => key in custom));
  const axes = hasMatrix && isInUse ? fields.filter(({ key }) => MATRIX_FIELDS.includes(key) && isAdvised(key)) : [];
  return [
    ...sections.flatMap(({ key, title, text, shown, isOwn }) => {
      if (shown && key === 'executiveSummary' && !assessment.executiveSummary.trim())
        return ofReport('missing-summary', key, t('The report has no executive summary.'));
      const isAwaited = shown && isOwn && !text.trim();
      return isAwaited
        ? ofReport(
            'missing-section',
            `section.${key}`,
            t('“{title}” is empty, so the report leaves it out.', { title }),
          )
        : [];
    }),
    ...findings.flatMap((finding) => [
      ...(['evidence', 'remediation'] as const)
        .filter((field) => isAdvised(field) && !finding[field].trim())
        .map((field) => checkOn(finding, field, `missing-${field}`, t('has no {field}.', { field: valueWord(field) }))),
      ...(isAdvised('locations') && !affected.get(finding.id)?.length
        ? [checkOn(finding, 'locations', 'missing-asset', t('names no asset.'))]
        : []),
      ...axes
        .filter(({ key }) => finding.severity !== 'info' && !(key in finding.custom))
        .slice(0, 1)
        .map((axis) =>
          checkOn(
            finding,
            pathOf(axis),
            'unplaced',
            t('has no place in the risk matrix without “{label}”.', { label: axis.label }),
          ),
        ),
    ]),
  ];
};

/** A round starts from the last one's texts, which tell of that round. */
export const carriedTexts: Rule = async ({ assessment, texts, sections }, { db }) => {
  const previous = await previousRound(db, assessment);
  const earlier = previous ? textsOfReport(previous, await loadSections(db, previous)) : [];
  const ofTheRound = [
    'executiveSummary',
    ...sections.flatMap(({ key, hint, isOwn, isStandard }) => ((hint || isOwn) && !isStandard ? `section.${key}` : [])),
  ];
  return texts
    .filter(
      ({ finding, field, markdown }) =>
        !finding &&
        ofTheRound.includes(field) &&
        earlier.some((each) => each.field === field && each.markdown === markdown),
    )
    .map((text) => checkAt(text, 'unchanged', t('it still reads as in “{previous}”.', { previous: previous?.name })));
};

export const outsideScope: Rule = ({ findings, affected, scope }) => {
  const isCovered = coverageOf(scope);
  return findings.flatMap((finding) => {
    const [first, ...others] = affected.get(finding.id)?.filter((asset) => !isCovered(asset)) ?? [];
    const more =
      others.length > 0
        ? ` ${t('and {count, plural, one {# other asset} other {# other assets}}', { count: others.length })}`
        : '';
    return first
      ? checkOn(
          finding,
          'locations',
          'out-of-scope',
          t('names {address}{more} outside the scope.', { address: first.address, more }),
        )
      : [];
  });
};

export const severityAgainstVector: Rule = ({ findings }) =>
  findings.flatMap((finding) => {
    const { severity, cvssScore } = finding;
    if (cvssScore === null || severityOfScore(cvssScore) === severity) return [];
    const scored = `${formatScore(cvssScore)}, ${SEVERITY_LABELS[severityOfScore(cvssScore)]}`;
    const problem = t('is rated {severity}, but its vector gives {scored}.', {
      severity: SEVERITY_LABELS[severity],
      scored,
    });
    return checkOn(finding, 'rating', 'severity-mismatch', problem);
  });

import type { Check } from '@contract/schemas/assessments';
import type { AssessmentRow } from '../../schema/assessments';
import type { FindingRow } from '../../schema/findings';

type Rule = (report: { assessment: AssessmentRow; findings: FindingRow[] }) => Check[];

const missingSummary: Rule = ({ assessment }) =>
  assessment.executiveSummary.trim()
    ? []
    : [{ rule: 'missing-summary', message: 'The report has no executive summary.', findingId: null }];

const missingRemediation: Rule = ({ findings }) =>
  findings
    .filter(({ remediation }) => !remediation.trim())
    .map(({ id, reference, title }) => ({
      rule: 'missing-remediation',
      message: `${reference}, “${title}”, has no remediation.`,
      findingId: id,
    }));

export const RULES: Rule[] = [missingSummary, missingRemediation];

import { cwesOf, valueInWords } from '@contract/finding-fields';
import { t } from '@contract/i18n';
import { FINDING_SECTIONS, FINDING_STATUS_LABELS } from '@contract/lifecycles/findings';
import { uploadUrl } from '@contract/markdown';
import { locationName } from '@contract/text';
import type { Cell } from '../../platform/spreadsheets/tasks';
import { wordingOf } from '../../schema/findings';
import type { FullReport, ReportedFinding } from './document';

const trackerColumns = (): Record<string, (finding: ReportedFinding, report: FullReport) => Cell> => ({
  [t('Reference')]: ({ reference }) => reference,
  [t('Finding')]: ({ title }) => title,
  [t('Severity')]: ({ severity }, { look }) => look.severities[severity].name,
  CVSS: ({ cvssScore }) => cvssScore,
  [t('Status')]: ({ status }) => FINDING_STATUS_LABELS[status],
  [t('Fix by')]: ({ dueOn }) => dueOn,
  [t('Assignee')]: ({ since }) => since?.assignee ?? null,
  [t('Last retest')]: ({ since }) => since?.retest?.on ?? null,
  [t('Locations fixed')]: ({ locations }) =>
    locations.length > 0
      ? t('{count} of {count2}', {
          count: locations.filter(({ status }) => status === 'fixed').length,
          count2: locations.length,
        })
      : null,
  [t('Locations')]: ({ locations }) => locations.map(({ asset, place }) => locationName(asset, place)).join('\n'),
  [t('Category')]: ({ category }) => category,
  CWE: (finding) => (finding.otherCwes.length > 0 ? cwesOf(finding).join(', ') : finding.cwe),
  [t('Remediation')]: ({ remediation }) => remediation,
  [t('Your notes')]: () => null,
});

/** The header first. */
export function trackerRows(report: FullReport): Cell[][] {
  const own = report.fields.filter(({ builtIn }) => !builtIn);
  const cellsOf = (finding: ReportedFinding): Cell[] => [
    ...Object.values(trackerColumns()).map((cell) => cell(finding, report)),
    ...own.map((field) => valueInWords(field, finding.custom[field.key])),
  ];
  return [[...Object.keys(trackerColumns()), ...own.map(({ label }) => label)], ...report.findings.map(cellsOf)];
}

/** Programs read this, so a field keeps its name and meaning. Each is listed, so that none gets out by being added. */
export function jsonExport(report: FullReport): object {
  const { name, customer, startsOn, endsOn, issuedOn, executiveSummary, scope, methodology, limitations } = report;
  return {
    schema: 'sallyport-report/1',
    ...{ name, customer, firm: report.branding.displayName, version: report.editions.length, issuedOn },
    ...{ startsOn, endsOn, testers: report.engineers, history: report.editions },
    ...{ executiveSummary, scope, methodology, limitations, exclusions: report.exclusions, coverage: report.coverage },
    targets: report.targets.map(({ address, type }) => ({ address, type })),
    sections: report.sections.map(({ key, title, text, appendix }) => ({ key, title, text, appendix })),
    fields: report.fields,
    markdownFields: FINDING_SECTIONS,
    findings: report.findings.map((finding) => {
      const { id, reference, status, dueOn, locations, since } = finding;
      return { id, reference, ...wordingOf(finding), status, dueOn, locations, ...since };
    }),
    images: Object.keys(report.images).map(uploadUrl),
  };
}

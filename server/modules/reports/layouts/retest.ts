import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { FINDING_STATUS_LABELS, type FindingStatus } from '@contract/lifecycles/findings';
import { SEVERITIES } from '@contract/severity';
import { factTable, paragraph, type Block } from '../../../platform/documents/layout';
import type { FullReport, ReportedFinding } from '../document';
import { badge, fieldsOf, framed, markdown, referenceTo, section, table, type Draft } from './frame';
import { headingOf } from './finding';

/** An accepted risk is still there. */
const remains = (status: FindingStatus): boolean => status !== 'fixed' && status !== 'false-positive';
const reportedStatus = ({ since, status }: ReportedFinding): FindingStatus => since?.reportedStatus ?? status;
const resultOf = (isFixed: boolean): string => (isFixed ? t('Fixed') : t('Not fixed'));

function outcome(report: FullReport): Block[] {
  const { findings, editions } = report;
  const retested = findings.filter(({ since }) => since?.retest);
  const fixed = retested.filter(({ since }) => since?.retest?.isFixed);
  const rows = SEVERITIES.map((severity) => {
    const some = findings.filter((finding) => finding.severity === severity);
    const counts = [some.map(reportedStatus), some.map(({ status }) => status)].map(
      (all) => all.filter(remains).length,
    );
    return [badge(report, severity), ...counts.map(String)];
  });
  const last = editions.at(-1);
  return [
    paragraph(
      t(
        'The report{last} holds {count, plural, one {# finding} other {# findings}}. We retested {count2} and found {count3} fixed. A retest repeats the steps of one finding and does not look for new weaknesses.',
        {
          last: last ? ` ${t('of {on}', { on: formatDate(last.on) })}` : '',
          count: findings.length,
          count2: retested.length,
          count3: fixed.length,
        },
      ),
    ),
    ...table({ [t('Severity')]: 2, [t('Unfixed before')]: 1, [t('Unfixed now')]: 1 }, rows, [1, 2]),
  ];
}

function beforeAndAfter(report: FullReport, finding: ReportedFinding): Block[] {
  const retest = finding.since?.retest;
  if (!retest) return [];
  const facts = factTable(
    [
      [t('Severity'), badge(report, finding.severity)],
      [t('As reported'), FINDING_STATUS_LABELS[reportedStatus(finding)]],
      [
        t('Retested'),
        formatDate(retest.on) + (retest.engineer ? `, ${t('by {engineer}', { engineer: retest.engineer })}` : ''),
      ],
      [t('Result'), [{ text: resultOf(retest.isFixed), bold: true }]],
    ],
    headingOf(finding).tone,
  );
  const places = retest.locations.map(({ name, result }) => [name, resultOf(result === 'fixed')]);
  const after = [
    ...markdown(retest.evidence),
    ...table({ Location: 4, [t('Result')]: 1 }, places),
    ...retest.locations.flatMap(({ name, evidence }) => section(4, name, markdown(evidence))),
  ];
  const blocks = [
    facts,
    ...section(3, t('Before'), [...markdown(finding.description), ...markdown(finding.evidence)]),
    ...section(3, t('After'), after),
  ];
  return section(2, `${finding.reference} ${finding.title}`, blocks, headingOf(finding));
}

export function layOutRetest(report: FullReport): Draft {
  const rows = report.findings.map((finding) => [
    [referenceTo(finding)],
    ...[finding.title, badge(report, finding.severity), FINDING_STATUS_LABELS[reportedStatus(finding)]],
    FINDING_STATUS_LABELS[finding.status] + (finding.since?.retest ? '' : `, ${t('not retested')}`),
  ]);
  return framed(report, fieldsOf(report, t('Retest report')), [
    ...section(1, t('Outcome'), outcome(report)),
    ...section(
      1,
      t('Before and after'),
      table(
        { [t('Reference')]: 3.4, [t('Finding')]: 8, [t('Severity')]: 3.2, [t('Before')]: 3, [t('Now')]: 4.6 },
        rows,
      ),
    ),
    ...section(
      1,
      t('Retests'),
      report.findings.flatMap((finding) => beforeAndAfter(report, finding)),
      { startsPage: true },
    ),
  ]);
}

import { addDays, formatDate } from '@contract/dates';
import { MATRIX_FIELDS, valueInWords } from '@contract/finding-fields';
import { localized, t } from '@contract/i18n';
import { FINDING_STATUS_LABELS, OPEN_STATUSES } from '@contract/lifecycles/findings';
import { formatScore } from '@contract/numbers';
import type { GeneratedBlock } from '@contract/placeholders';
import { STEP_STATE_LABELS, type StepState } from '@contract/schemas/checklists';
import { SEVERITIES, SEVERITY_COLORS, worstFirst, type Severity } from '@contract/severity';
import { inSentence, listOf } from '@contract/text';
import { paragraph, plain, type Block, type Run } from '../../../platform/documents/layout';
import type { FullReport, ReportedFinding } from '../document';
import { badge, referenceTo, table } from './frame';

// The blocks that a text can ask for. One with nothing to show is empty.

const PHASES: Record<Severity, string> = localized(() => ({
  critical: t('Now'),
  high: t('Now'),
  medium: t('Next'),
  low: t('Later'),
  info: t('Later'),
}));
/** From the least risk to the most. */
const HEAT = ['#CFE8D5', '#E6F0C4', '#FCECAE', '#FBCB9A', '#F3A09A'];

const real = ({ findings }: FullReport): ReportedFinding[] =>
  findings.filter(({ status }) => status !== 'false-positive');
const references = (findings: ReportedFinding[]): Run[] =>
  findings.flatMap((finding, index) => [...(index > 0 ? plain(', ') : []), referenceTo(finding)]);

function severityChart({ findings, look }: FullReport): Block[] {
  const bars = SEVERITIES.map((severity) => ({
    label: look.severities[severity].name,
    value: findings.filter((finding) => finding.severity === severity).length,
    color: SEVERITY_COLORS.light[severity].ink,
  }));
  return findings.length > 0 ? [{ type: 'chart', bars }] : [];
}

function findingsTable(report: FullReport): Block[] {
  const hasScores =
    report.fields.some(({ key }) => key === 'cvssVector') && report.findings.some(({ cvssVector }) => cvssVector);
  const rows = report.findings.map((finding) => [
    ...[[referenceTo(finding)], finding.title, badge(report, finding.severity)],
    ...(hasScores ? [formatScore(finding.cvssScore)] : []),
    FINDING_STATUS_LABELS[finding.status],
  ]);
  return table(
    {
      [t('Reference')]: 3.4,
      [t('Finding')]: 10,
      [t('Severity')]: 3.2,
      ...(hasScores && { CVSS: 2 }),
      [t('Status')]: 3.6,
    },
    rows,
  );
}

function riskMatrix(report: FullReport): Block[] {
  const [down, across] = MATRIX_FIELDS.map((key) =>
    report.fields.find((field) => field.key === key && field.type === 'choice'),
  );
  if (!down || !across) return [];
  const findings = real(report).filter(({ status }) => status !== 'fixed');
  const unplaced = findings.filter(({ custom }) => !(down.key in custom && across.key in custom));
  if (unplaced.length === findings.length) return [];
  const shareOf = (index: number, { length }: unknown[]): number => index / Math.max(1, length - 1);
  const rows = down.choices.map((row, line) => ({
    label: row.label,
    cells: across.choices.map((column, place) => ({
      color: HEAT[
        Math.round(((shareOf(line, down.choices) + shareOf(place, across.choices)) / 2) * (HEAT.length - 1))
      ] as string,
      runs: references(
        findings.filter(({ custom }) => custom[down.key] === row.value && custom[across.key] === column.value),
      ),
    })),
  }));
  return [
    {
      type: 'matrix',
      axes: [down.label, across.label],
      columns: across.choices.map(({ label }) => label),
      rows: rows.toReversed(),
    },
    ...(unplaced.length > 0
      ? [
          {
            type: 'paragraph',
            runs: [...plain(`${t('Not placed:')} `), ...references(unplaced), ...plain('.')],
          } satisfies Block,
        ]
      : []),
  ];
}

/** Within a phase, the quickest fixes come first. */
function roadmap(report: FullReport): Block[] {
  const open = report.findings.filter(({ status }) => OPEN_STATUSES.includes(status));
  const effort = report.fields.find(({ key }) => key === 'effort' && open.some(({ custom }) => key in custom));
  const rankOf = ({ custom }: ReportedFinding): number => {
    const rank = effort?.choices.findIndex(({ value }) => value === custom.effort) ?? -1;
    return rank < 0 ? (effort?.choices.length ?? 0) : rank;
  };
  const rows = [...new Set(Object.values(PHASES))].flatMap((phase) =>
    open
      .filter(({ severity }) => PHASES[severity] === phase)
      .toSorted((a, b) => worstFirst(a.severity, b.severity) || rankOf(a) - rankOf(b))
      .map((finding, index) => {
        const days = report.data.deadlineDays?.[finding.severity];
        const dueOn = finding.dueOn ?? (days && addDays(report.issuedOn, days));
        return [
          [{ text: index === 0 ? phase : '', bold: true }],
          ...[[referenceTo(finding)], finding.title, badge(report, finding.severity)],
          ...(effort ? [valueInWords(effort, finding.custom.effort)] : []),
          dueOn ? formatDate(dueOn) : '',
        ];
      }),
  );
  return table(
    {
      [t('When')]: 2,
      [t('Reference')]: 3,
      [t('Finding')]: 9,
      [t('Severity')]: 3,
      ...(effort && { [t('Effort')]: 2.5 }),
      [t('Fix by')]: 4,
    },
    rows,
  );
}

function findingsByAsset(report: FullReport): Block[] {
  const byAsset = new Map<string, Set<ReportedFinding>>();
  for (const finding of real(report))
    for (const { asset, status } of finding.locations)
      if (status !== 'fixed') byAsset.set(asset, (byAsset.get(asset) ?? new Set()).add(finding));
  // The findings are worst first, so the assets are too.
  const rows = [...byAsset].map(([asset, [...findings]]) => [
    asset,
    badge(report, findings[0]?.severity ?? 'info'),
    references(findings),
  ]);
  return table({ [t('Asset')]: 4, [t('Worst')]: 1.6, [t('Findings')]: 4.4 }, rows);
}

function contacts({ data }: FullReport): Block[] {
  return table(
    { [t('Name')]: 3, [t('Role')]: 3.5, [t('How to reach')]: 3.5 },
    (data.contacts ?? []).map(({ name, role, reach }) => [name, role, reach]),
  );
}

function hostsAndPorts({ data }: FullReport): Block[] {
  const byHost = new Map<string, string[]>();
  for (const { host, port, protocol, service } of data.ports ?? []) {
    const name = `${port}${protocol && `/${protocol}`}${service && `\u00a0(${service})`}`;
    if (!byHost.get(host)?.push(name)) byHost.set(host, [name]);
  }
  return table(
    { [t('Host')]: 1, [t('Open ports')]: 3 },
    [...byHost].map(([host, ports]) => [host, ports.join(', ')]),
  );
}

function resultOf(
  { code, state, results = {}, findingIds = [] }: FullReport['coverage'][number],
  report: FullReport,
): Run[] {
  const word = (each: StepState): string => inSentence(STEP_STATE_LABELS[each]);
  const found = report.findings.filter(({ id }) => findingIds.includes(id));
  return [
    { text: code ? `${code}: ${word(state)}` : STEP_STATE_LABELS[state], ...(state === 'failed' && { bold: true }) },
    ...(found.length > 0 ? [...plain(', '), ...references(found)] : []),
    ...plain(
      Object.entries(results)
        .map(([address, each]) => `\n${address}: ${word(each)}`)
        .join(''),
    ),
  ];
}

/** A checklist that the team never used says nothing about what was tested. */
function coverageBlocks(report: FullReport): Block[] {
  const { coverage } = report;
  if (coverage.every(({ state }) => state === 'open')) return [];
  const counted = (...wanted: StepState[]): number => coverage.filter(({ state }) => wanted.includes(state)).length;
  const areas = [...new Set(coverage.map((step) => step.section))];
  const failed = counted('failed') > 0 ? ` ${t('Failed: {value}.', { value: counted('failed') })}` : '';
  return [
    paragraph(
      t('Checks that apply: {count}. Carried out: {value}.{failed}', {
        count: coverage.length - counted('not-applicable'),
        value: counted('done', 'passed', 'failed'),
        failed,
      }),
    ),
    ...areas.flatMap((area) => {
      const steps = coverage.filter((step) => step.section === area);
      const hasCodes = steps.some(({ code }) => code);
      const rows = steps.map((step) => [step.text, resultOf(step, report)]);
      return table(
        hasCodes
          ? { [area]: 5, [t('Result')]: 4 }
          : { [t('{area} checks', { area: area || t('Further') })]: 4, [t('Result')]: 1 },
        rows,
      );
    }),
  ];
}

function timeline({ data }: FullReport): Block[] {
  const lines = (...texts: string[]): string => texts.filter(Boolean).join('\n');
  const rows = (data.timeline ?? []).map(({ at, who, source, target, summary, command, technique, leftBehind }) => {
    const words = lines(summary, leftBehind, technique && `ATT&CK ${technique}`);
    const action = [
      ...plain(words && command ? `${words}\n` : words),
      ...(command ? [{ text: command, code: true }] : []),
    ];
    return [lines(at.slice(0, 10), at.slice(11, 19)), lines(who, source), target, action];
  });
  return table({ [t('Time (UTC)')]: 2.2, [t('Who, and from')]: 3, [t('Target')]: 3.3, [t('Action')]: 6.5 }, rows);
}

function changes(report: FullReport): Block[] {
  const { previous } = report.data;
  if (!previous) return [];
  const words = {
    fixed: t('Fixed'),
    accepted: t('Risk accepted'),
    'false-positive': t('Withdrawn'),
    open: t('Still open'),
    'retest-requested': t('Still open'),
  };
  const earlier = new Set(previous.findings.map(({ id }) => id));
  const all = [
    ...real(report)
      .filter(({ id }) => !earlier.has(id))
      .map((finding) => ({ ...finding, change: t('New') })),
    ...previous.findings.map((finding) => ({
      ...(report.findings.find(({ id }) => id === finding.id) ?? finding),
      change: words[finding.status],
    })),
  ];
  const groups = [t('New'), t('Still open'), t('Risk accepted'), t('Fixed'), t('Withdrawn')]
    .map((change) =>
      all.filter((finding) => finding.change === change).toSorted((a, b) => worstFirst(a.severity, b.severity)),
    )
    .filter(({ length }) => length > 0);
  const counts = groups.map((group) =>
    t('{count, plural, one {# finding} other {# findings}} {change}', {
      count: group.length,
      change: inSentence(group[0]?.change ?? ''),
    }),
  );
  const rows = groups
    .flat()
    .map((finding) => [[referenceTo(finding)], finding.title, badge(report, finding.severity), finding.change]);
  return [
    paragraph(
      t('Compared with “{previous}” of {issuedOn}: {counts}.', {
        previous: previous.name,
        issuedOn: formatDate(previous.issuedOn),
        counts: listOf(counts) || t('neither round has an open finding'),
      }),
    ),
    ...table({ [t('Reference')]: 3.4, [t('Finding')]: 10, [t('Severity')]: 3.2, [t('Change')]: 3.6 }, rows),
  ];
}

export const GENERATORS: Record<GeneratedBlock, (report: FullReport) => Block[]> = {
  ...{ severityChart, riskMatrix, roadmap, findingsTable, findingsByAsset, contacts, hostsAndPorts, changes, timeline },
  coverage: coverageBlocks,
};

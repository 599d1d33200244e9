import { t } from '@contract/i18n';
import { STEP_STATE_LABELS } from '@contract/schemas/checklists';
import { eq, inArray, isNotNull } from 'drizzle-orm';
import { readableOnWhite } from '@contract/color';
import { inOrder, nameOfControl } from '@contract/controls';
import { dateIn, formatDate, formatDateRange } from '@contract/dates';
import { FINDING_STATUS_LABELS } from '@contract/lifecycles/findings';
import { SEVERITY_LABELS } from '@contract/severity';
import { loadFirm } from '../../access/firm';
import type { ReportDocument } from '../../modules/reports';
import type { Context } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { paragraph, plain, type Block, type Layout } from '../../platform/documents/layout';
import { findingControls } from '../../schema/controls';
import { findingRevisions, findings } from '../../schema/findings';
import { retests } from '../../schema/remediation';

export interface Enclosure {
  name: string;
  storageKey: string;
  sha256: string;
}

const noClaim = (): string =>
  t(
    'This pack records what was tested and found. It does not say that the customer complies with any standard. A control that is listed is one that the testers relate a finding to; one that is not listed may not have been tested.',
  );

const heading = (text: string): Block => ({ type: 'heading', level: 2, text });

function table(title: string, columns: Record<string, number>, rows: string[][], ifEmpty: string): Block[] {
  const [header, widths] = [Object.keys(columns).map(plain), Object.values(columns)];
  return [
    heading(title),
    rows.length > 0 ? { type: 'table', header, widths, rows: rows.map((row) => row.map(plain)) } : paragraph(ifEmpty),
  ];
}

/** The findings as the report worded them, with how they stand today. */
async function findingTables({ db }: Context, report: ReportDocument, timeZone: string): Promise<Block[]> {
  const { id, reference, status } = findings;
  const rows = await db
    .select({ id, reference, status, title: findingRevisions.title, severity: findingRevisions.severity })
    .from(findingRevisions)
    .innerJoin(findings, eq(id, findingRevisions.findingId))
    .where(
      inArray(
        findingRevisions.id,
        report.findings.map(({ revisionId }) => revisionId),
      ),
    )
    .orderBy(findings.number);
  const references = new Map(rows.map((row) => [row.id, row.reference]));
  const standing = rows.flatMap((row) => (row.status === 'false-positive' ? [] : row.id));
  const mapped = await db.select().from(findingControls).where(inArray(findingControls.findingId, standing));
  const results = await db
    .select()
    .from(retests)
    .where(
      allOf(
        inArray(retests.findingId, [...references.keys()]),
        inArray(retests.status, ['fixed', 'open']),
        isNotNull(retests.recordedAt),
      ),
    )
    .orderBy(retests.recordedAt);
  const named = (control: string): string =>
    mapped
      .flatMap((each) => (each.control === control && references.get(each.findingId)) || [])
      .sort()
      .join(', ');
  return [
    ...table(
      t('Findings'),
      { [t('Reference')]: 2, [t('Finding')]: 6, [t('Severity')]: 2, [t('Today')]: 2 },
      rows.map((row) => [row.reference, row.title, SEVERITY_LABELS[row.severity], FINDING_STATUS_LABELS[row.status]]),
      t('The report has none.'),
    ),
    ...table(
      t('Findings by control'),
      { [t('Control')]: 1, [t('Findings')]: 1 },
      inOrder(mapped.map(({ control }) => control)).map((control) => [nameOfControl(control), named(control)]),
      t('The testers have mapped no finding to a control.'),
    ),
    ...table(
      t('Retests'),
      { [t('Finding')]: 1, [t('Retested')]: 1, [t('Result')]: 1 },
      results.map((each) => [
        references.get(each.findingId) ?? '',
        formatDate(dateIn(timeZone, each.recordedAt ?? '')),
        each.status === 'fixed' ? t('Fixed') : t('Not fixed'),
      ]),
      t('No finding has been retested yet.'),
    ),
  ];
}

export async function layOutCover(
  context: Context,
  report: ReportDocument,
  files: Enclosure[],
  lacking: string[],
): Promise<Layout> {
  const firm = await loadFirm(context.db);
  const { branding, startsOn, endsOn } = report;
  return {
    ...{ title: t('Evidence pack'), subtitle: report.name, author: branding.displayName, isDraft: false, images: {} },
    ...{ color: readableOnWhite(branding.primaryColor), footer: branding.reportFooter },
    facts: [
      [t('Customer'), report.customer],
      [t('Tested::dates'), startsOn && endsOn ? formatDateRange(startsOn, endsOn) : t('Not recorded')],
      [t('Standing on'), formatDate(context.actor.today)],
    ],
    blocks: [
      paragraph(noClaim()),
      heading(t('Files')),
      ...files.map(({ name, sha256 }) => paragraph(t('{name}, with the SHA-256 {sha256}', { name, sha256 }))),
      ...lacking.map((what) => paragraph(t('There is no {what}.', { what }))),
      ...table(
        t('Scope'),
        { [t('Target')]: 1 },
        report.targets.map(({ address }) => [address]),
        t('The report names no targets.'),
      ),
      ...(report.exclusions ? [paragraph(t('Excluded: {exclusions}', { exclusions: report.exclusions }))] : []),
      ...table(
        t('Method'),
        { [t('Area')]: 2, [t('Step')]: 5, [t('State')]: 2 },
        report.coverage.map(({ section, code, text, state }) => [
          section,
          code ? `${code} ${text}` : text,
          STEP_STATE_LABELS[state],
        ]),
        t('No checklist was kept.'),
      ),
      paragraph(t('The report describes the method and its limits.')),
      ...(await findingTables(context, report, firm.timeZone)),
    ],
  };
}

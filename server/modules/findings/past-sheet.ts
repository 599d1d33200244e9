import { scoreCvss } from '@contract/cvss';
import { t } from '@contract/i18n';
import { areScores, dateOrderOf, datesIn, readBoolean, readCwes, type DateOrder } from '@contract/typed-values';
import { eq, sql } from 'drizzle-orm';
import { type CalendarDate } from '@contract/dates';
import { FINDING_SECTIONS, type FindingStatus } from '@contract/lifecycles/findings';
import { escapeMarkdown, fromPlainText } from '@contract/markdown';
import { NewFinding } from '@contract/schemas/findings';
import { changedValues, loadFields } from '../../access/finding-fields';
import type { Firm } from '../../access/firm';
import type { Context } from '../../platform/context';
import { invalid } from '../../platform/errors';
import type { ImportField } from '../../platform/spreadsheets/import';
import { parseInput } from '../../platform/validation';
import { findings, type FieldRow } from '../../schema/findings';
import { readCustomCells } from './custom';
import { noonOf, type PastFinding } from './past';
import { rate } from './rating';
import { readDate, severityIn, statusIn } from './typed-values';

const BUILT_IN_COLUMNS: ImportField[] = [
  { name: 'title', label: 'Title', aliases: ['Finding', 'Name', 'Vulnerability', 'Issue'], required: true },
  {
    name: 'severity',
    label: 'Severity',
    aliases: ['Risk', 'Rating', 'Risk rating', 'Risk level', 'CVSS', 'CVSS score', 'Score'],
    required: true,
  },
  {
    name: 'publishedOn',
    label: 'Reported on',
    aliases: ['Date', 'Reported', 'Found', 'Found on', 'Date found', 'Published', 'Published at'],
    required: true,
  },
  { name: 'reference', label: 'Reference', aliases: ['Ref', 'Finding ID'] },
  { name: 'status', label: 'Status', aliases: ['State'] },
  { name: 'fixedOn', label: 'Fixed on', aliases: ['Fixed', 'Date fixed', 'Closed', 'Closed on', 'Resolved'] },
  { name: 'category', label: 'Category', aliases: ['Type'] },
  { name: 'cvssVector', label: 'CVSS vector', aliases: ['Vector', 'CVSSv3', 'CVSS3 vector'] },
  { name: 'cwe', label: 'CWE', aliases: ['CWE ID', 'Weakness'] },
  {
    name: 'affected',
    label: 'Affected',
    aliases: ['Location', 'Locations', 'Host', 'Hosts', 'Asset', 'Assets', 'URL', 'Endpoints'],
  },
  { name: 'description', label: 'Description', aliases: ['Details'], isProse: true },
  { name: 'impact', label: 'Impact', isProse: true },
  { name: 'evidence', label: 'Evidence', aliases: ['Proof of concept', 'Steps to reproduce'], isProse: true },
  { name: 'remediation', label: 'Remediation', aliases: ['Recommendation', 'Solution', 'Mitigation'], isProse: true },
  { name: 'references', label: 'References', aliases: ['Links'] },
  { name: 'falsePositive', label: 'False positive' },
  { name: 'active', label: 'Active' },
];

export async function pastFields({ db }: Context): Promise<ImportField[]> {
  const own = (await loadFields(db)).filter(({ builtIn, retired }) => !builtIn && !retired);
  const taken = own.map(({ label }) => label.toLowerCase());
  return [
    ...BUILT_IN_COLUMNS.map((column) => ({
      ...column,
      aliases: column.aliases?.filter((alias) => !taken.includes(alias.toLowerCase())),
    })),
    ...own.map(({ key, label }) => ({ name: `custom.${key}`, label, aliases: [key] })),
  ];
}

/** `affected` is the line at the top of its evidence that names where it was found. */
export type SheetFinding = PastFinding & { affected?: string };

const LONGEST_REFERENCE = 50;
const Text = NewFinding.omit({ locations: true });

/** What a whole column tells of how its cells are meant. */
interface Habits {
  dateOrder?: DateOrder;
  hasScores: boolean;
}

export const habitsOf = (column: (field: string) => Set<string>): Habits => ({
  dateOrder: dateOrderOf([...column('publishedOn'), ...column('fixedOn')]),
  hasScores: areScores(column('severity')),
});

/** DefectDojo has a column for each state. */
function statusOf({
  status,
  fixedOn,
  falsePositive = '',
  active = '',
}: Record<string, string | undefined>): FindingStatus {
  if (readBoolean(falsePositive)) return 'false-positive';
  if (status) return statusIn(status);
  return fixedOn || readBoolean(active) === false ? 'fixed' : 'open';
}

export function readPastFinding(
  context: Context,
  cells: Record<string, string>,
  { firm, fields, order: chosen }: { firm: Firm; fields: FieldRow[]; order?: DateOrder },
  habits: Habits,
): SheetFinding {
  const { reference, cwe = '' } = cells;
  const affected = cells.affected && `Affected: ${escapeMarkdown(cells.affected)}`;
  if (!cells.publishedOn) throw invalid({ publishedOn: t('Give the date on which it was reported.') });
  if (reference && reference.length > LONGEST_REFERENCE)
    throw invalid({ reference: t('Use at most {reference} characters.', { reference: LONGEST_REFERENCE }) });
  const dateOf = (field: string, typed: string): CalendarDate => {
    const date = readDate(field, typed, chosen ?? (datesIn(typed).length > 1 ? habits.dateOrder : undefined));
    if (date > context.actor.today) throw invalid({ [field]: t('“{typed}” is in the future.', { typed }) });
    return date;
  };
  const publishedOn = dateOf('publishedOn', cells.publishedOn);
  const status = statusOf(cells);
  const fixedOn = status === 'fixed' && cells.fixedOn ? dateOf('fixedOn', cells.fixedOn) : undefined;
  if (fixedOn && fixedOn < publishedOn) throw invalid({ fixedOn: t('This is before it was reported.') });

  const [first, ...otherCwes] = readCwes(cwe);
  if (cwe && !first && !/^(cwe-?)?0$/i.test(cwe))
    throw invalid({ cwe: t('“{cwe}” is not a CWE. Write it like CWE-79.', { cwe }) });
  const custom = changedValues(fields, {}, readCustomCells(fields, cells, chosen));
  const prose = (field: string): string => fromPlainText(cells[field] ?? '');
  const cvss = scoreCvss(cells.cvssVector ?? '');
  // One that cannot be scored, such as a CVSS 2 vector, is kept in words.
  const unscored = cells.cvssVector && 'problem' in cvss && `CVSS: ${prose('cvssVector')}`;
  const text = parseInput(Text, {
    ...{ title: cells.title, category: cells.category, cwe: first, otherCwes },
    ...Object.fromEntries(FINDING_SECTIONS.map((section) => [section, prose(section)])),
    cvssVector: 'vector' in cvss ? cvss.vector : undefined,
    severity: 'vector' in cvss && !cells.severity ? undefined : severityIn(cells.severity ?? '', habits.hasScores),
    severityReason: t('As it was first reported.'),
    evidence: [affected, prose('evidence')].filter(Boolean).join('\n\n'),
    references: [prose('references'), unscored].filter(Boolean).join('\n\n'),
  });
  return {
    text: { ...text, custom, ...rate(text) },
    reference,
    status,
    publishedOn,
    publishedAt: noonOf(context, firm, publishedOn),
    affected,
    fixedAt: fixedOn && noonOf(context, firm, fixedOn),
  };
}

/** Gives the test of whether an earlier import brought a finding in. A reference that names another of the project's findings is refused. */
export async function loadImported({ db }: Context, projectId: string): Promise<(finding: SheetFinding) => boolean> {
  const { reference, title, publishedAt, evidence } = findings;
  const opening = sql<string>`case when starts_with(${evidence}, 'Affected: ') then split_part(${evidence}, repeat(chr(10), 2), 1) end`;
  const known = await db
    .select({ reference, title, publishedAt, opening })
    .from(findings)
    .where(eq(findings.projectId, projectId));
  const keyOf = (name: string, at: string | null, affected = ''): string =>
    JSON.stringify([name, at?.slice(0, 10), affected]);
  const titles = new Map(known.map((each) => [each.reference, each.title]));
  const keys = new Set(
    known.flatMap((each) => [keyOf(each.title, each.publishedAt), keyOf(each.title, each.publishedAt, each.opening)]),
  );
  return (finding) => {
    if (!finding.reference)
      return keys.has(keyOf(finding.text.title, finding.publishedAt, finding.affected?.split('\n\n')[0]));
    const named = titles.get(finding.reference);
    if (named !== undefined && named !== finding.text.title)
      throw invalid({
        reference: t('{reference} already names “{title}” in this project.', {
          reference: finding.reference,
          title: named,
        }),
      });
    return named !== undefined;
  };
}

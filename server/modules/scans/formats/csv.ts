import { readFile } from 'node:fs/promises';
import { splitTargets } from '@contract/addresses';
import { t } from '@contract/i18n';
import { readableScans, SCAN_COLUMNS } from '@contract/lifecycles/scans';
import type { ColumnMapping, CsvColumns } from '@contract/schemas/scans';
import type { Severity } from '@contract/severity';
import { showControls } from '@contract/text';
import { areScores, isBlank, readSeverity } from '@contract/typed-values';
import { NoTable } from '../../../platform/spreadsheets/delimited';
import { headerKey } from '../../../platform/spreadsheets/headers';
import { isFooter, openTables, type Table } from '../../../platform/spreadsheets/read';
import type { SheetRow } from '../../../platform/spreadsheets/tasks';
import { UnreadableFile } from '../../../platform/unreadable';
import type { ParseInput } from '../parse-task';
import { placeOfUrl, type Format, type RawObservation, type Sink } from './format';

/** The cell under the first of these headers that the file has. */
export type Row = (...headers: string[]) => string;

export interface CsvFormat extends Format {
  /** The header row has one name of each group. */
  headers: string[][];
  read(row: Row, sink: Sink): void;
}

/** A table of no known tool, which can be read once someone has said what its columns hold and its ratings mean. */
export class UnmatchedColumns extends UnreadableFile {
  constructor(
    readonly columns: CsvColumns,
    readonly unclearSeverities: string[] = [],
  ) {
    super(
      unclearSeverities.length > 0
        ? t(
            'Say what {count, plural, one {# value} other {# values}} in the severity column {count, plural, one {means} other {mean}}, such as “{unclearSeverities}”.',
            { count: unclearSeverities.length, unclearSeverities: unclearSeverities[0] },
          )
        : t('This table is from no tool that Sallyport knows. Match its columns to import it.'),
    );
  }
}

const MOST_RATINGS = 50;

/** A spreadsheet may write a port or a rule's id as 443.0. */
const asWritten = (cell = ''): string => showControls(cell).replace(/^(\d+)\.0$/, '$1');

async function columnsOf(table: Table): Promise<CsvColumns | undefined> {
  for await (const { cells } of table.rows())
    return table.header
      .slice(0, 200)
      .map((name, at) => ({ header: name.slice(0, 80), sample: cells[at]?.slice(0, 80) ?? '' }));
  return undefined;
}

/** Each place that a row names: a host cell may hold several, each with its port or path, and a port cell too. */
function placesOf(hosts: string, place: string): Pick<RawObservation, 'host' | 'port' | 'protocol' | 'place'>[] {
  const listed = splitTargets(hosts);
  const ports = /^(\d+(?!\d)(\/(tcp|udp))?[\s,;]*)+$/i.test(place.slice(0, 2000)) ? splitTargets(place) : [place];
  return (listed.length > 1 && listed.every((each) => /[.:]/.test(each)) ? listed : [hosts]).flatMap((host) =>
    ports.map((typed) => {
      const [, port, protocol] = /^(\d+)(?:\/(tcp|udp))?$/i.exec(typed) ?? [];
      const [, ownPort, path] = /^(?:\[.*\]|[^:/]*)(?::(\d+))?(\/.*)?$/.exec(host) ?? [];
      const own = host.includes('://') ? placeOfUrl(host) : `${ownPort ? `:${ownPort}` : ''}${path ?? ''}`;
      if ((port ?? !typed) && !path && !host.includes('://')) return { host, port: port ?? ownPort, protocol };
      if (port) return { host, port, protocol, place: own.startsWith(':') || port === '443' ? own : `:${port}${own}` };
      return { host, place: typed ? `${/^:\d+/.exec(own)?.[0] ?? ''}${typed}` : own };
    }),
  );
}

async function readMapped(
  table: Table,
  mapping: ColumnMapping,
  given: ParseInput['severities'],
  sink: Sink,
): Promise<void> {
  const ratingIn = ({ cells }: SheetRow): string => {
    const typed = (cells[mapping.severity ?? -1] ?? '').slice(0, 80);
    return isBlank(typed) ? '' : typed;
  };
  const typed = new Set<string>();
  for await (const row of table.rows()) if (!isFooter(row)) typed.add(ratingIn(row));
  const [answers, amongScores] = [new Map(Object.entries(given ?? {})), areScores(typed)];
  const severityOf = (rating: string): Severity | undefined =>
    mapping.severity === undefined ? 'info' : (answers.get(rating) ?? readSeverity(rating, amongScores));
  const unclear = [...typed].filter((rating) => !severityOf(rating));
  if (unclear.length > 0) throw new UnmatchedColumns((await columnsOf(table)) ?? [], unclear.slice(0, MOST_RATINGS));

  for await (const row of table.rows()) {
    if (isFooter(row)) continue;
    const cell = (field: keyof ColumnMapping): string => asWritten(row.cells[mapping[field] ?? -1]);
    const filled = (field: keyof ColumnMapping): string => (isBlank(cell(field)) ? '' : cell(field));
    for (const place of placesOf(filled('host'), filled('place'))) {
      sink.host(place.host ?? '');
      sink.observation({
        ...place,
        ruleId: filled('ruleId') || cell('title'),
        title: cell('title'),
        severity: severityOf(ratingIn(row)) as Severity,
        description: cell('description'),
        remediation: cell('remediation'),
        evidence: cell('evidence'),
      });
    }
  }
}

async function readKnown(table: Table, format: CsvFormat, sink: Sink, isWorkbook: boolean): Promise<void> {
  const keys = table.header.map(headerKey);
  const columns = new Map<string, number>();
  const columnOf = (name: string): number =>
    columns.get(name) ?? (columns.set(name, keys.indexOf(headerKey(name))).get(name) as number);
  const width = table.header.findLastIndex(Boolean) + 1;
  let shortRow = 0;
  for await (const row of table.rows()) {
    if (isFooter(row)) continue;
    shortRow = row.cells.length < width ? row.number : 0;
    format.read((...names) => asWritten(row.cells[names.map(columnOf).find((column) => column >= 0) ?? -1]), sink);
  }
  // A scanner writes every cell of every row.
  if (shortRow && !isWorkbook)
    throw new UnreadableFile(
      t('This file is cut off: its last row, at line {shortRow}, has fewer cells than the header.', { shortRow }),
    );
}

export async function readCsv(
  path: string,
  formats: CsvFormat[],
  begin: (format: Format) => Sink,
  { mapping, severities }: Pick<ParseInput, 'mapping' | 'severities'>,
): Promise<void> {
  const unknown = new UnreadableFile(t('This file is no scan. Sallyport reads {scans}.', { scans: readableScans() }));
  const known = [
    ...formats.flatMap(({ headers }) => headers.flat()),
    ...SCAN_COLUMNS.flatMap(({ name, aliases }) => [name, ...aliases]),
  ];
  const tables = await openTables(await readFile(path), { known }).catch((error: unknown) => {
    throw error instanceof NoTable ? unknown : error;
  });
  const formatOf = ({ header }: Table): CsvFormat | undefined =>
    formats.find(({ headers }) =>
      headers.every((names) => names.some((name) => header.map(headerKey).includes(headerKey(name)))),
    );
  const ofTools = tables.filter(formatOf);
  for (const table of ofTools) {
    const format = formatOf(table) as CsvFormat;
    await readKnown(table, format, begin(format), table.name !== '');
  }
  if (ofTools.length > 0) return;

  const [best] = tables.toSorted((one, other) => other.recognized - one.recognized);
  const columns = (best && (await columnsOf(best))) ?? [];
  if (!best || columns.filter(({ sample }) => sample).length + best.recognized < 2) throw unknown;
  if (!mapping) throw new UnmatchedColumns(columns);
  // A workbook may have a sheet for each host or day.
  for (const table of tables.filter(({ header }) => String(header) === String(best.header)))
    await readMapped(table, mapping, severities, begin({ format: 'csv', tool: 'csv' }));
}

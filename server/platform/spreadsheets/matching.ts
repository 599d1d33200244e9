import { t } from '@contract/i18n';
import type { ImportReport } from '@contract/schemas/lists';
import { inQuotes, listOf } from '@contract/text';
import { invalid } from '../errors';
import { columnLetter, headerKey } from './headers';
import type { Sheet } from './tasks';

export interface ImportField {
  name: string;
  label: string;
  /** Other headers that people give this column. */
  aliases?: string[];
  required?: boolean;
  /** It holds prose, in which `N/A` or a dash is meant as typed. */
  isProse?: boolean;
}

export type Mapping = ImportReport['mapping'];

export const headersOf = ({ name, label, aliases = [] }: ImportField): string[] => [name, label, ...aliases];

const quoted = (text: string): string => inQuotes(text);

export function chooseSheet(sheets: Sheet[], wanted: string | undefined): { sheet: Sheet; problems: string[] } {
  const most = Math.max(...sheets.map(({ recognized }) => recognized));
  const fitting = sheets.filter(({ name, recognized }) => (wanted ? name === wanted : recognized === most));
  if (!fitting[0]) throw invalid({ sheet: t('The workbook has no such sheet.') });
  const names = listOf(fitting.map(({ name }) => quoted(name)));
  return {
    sheet: fitting[0],
    problems: fitting.length > 1 ? [t('The sheets {names} all fit. Choose one.', { names })] : [],
  };
}

/** Matches columns to fields by their headers, unless the caller has chosen. It never guesses between two. */
export function matchColumns(
  fields: ImportField[],
  header: string[],
  chosen: Mapping | undefined,
): { mapping: Mapping; problems: string[] } {
  const mapping: Mapping = {};
  const problems: string[] = [];
  const under = (names: string[]): number[] =>
    header.flatMap((cell, index) => (names.map(headerKey).includes(headerKey(cell)) ? index : []));
  for (const field of fields) {
    const exact = under([field.name, field.label]);
    const isOnlyColumn = header.length === 1 && header[0] === '' && field === fields[0];
    const guessed = isOnlyColumn ? [0] : exact.length > 0 ? exact : under(field.aliases ?? []);
    const found = chosen ? [chosen[field.name] ?? []].flat().filter((index) => index < header.length) : guessed;
    if (found.length > 1) {
      const columns = listOf(found.map((index) => `${columnLetter(index)} (${quoted(header[index] ?? '')})`));
      problems.push(t('Columns {columns} could each be {label}. Choose one.', { columns, label: quoted(field.label) }));
    } else if (found[0] !== undefined) {
      mapping[field.name] = found[0];
    } else if (field.required) {
      problems.push(
        t('No column is matched to {label}. Choose one, or add a header row to the file.', {
          label: quoted(field.label),
        }),
      );
    }
  }
  return { mapping, problems };
}

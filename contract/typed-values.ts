import { addDays, type CalendarDate } from './dates';
import { CalendarDate as ValidDate } from './schemas/common';
import { severityOfScore, type Severity } from './severity';
import { folded } from './text';

// Values as people type them. Each reader gives nothing for what it would have to guess.

/** What stands in a cell to say that it is empty. */
export const isBlank = (text: string): boolean => /^(?:[-–—?]*|#?n\/?a|n\.a\.|null|tbd)$/i.test(text.trim());

/** The value one of whose words this is, whatever its case, accents, spaces and punctuation. */
export function meaningOf<Value extends string>(text: string, words: Record<Value, string>): Value | undefined {
  const word = folded(text.normalize('NFKC')).replace(/[^\p{L}]/gu, '');
  return (Object.keys(words) as Value[]).find((value) => word && words[value].split(' ').includes(word));
}

const SEVERITY_WORDS: Record<Severity, string> = {
  critical: 'critical crit veryhigh kritisch sehrhoch critique critico critica',
  high: 'high h important major severe hoch eleve elevee haut haute alto alta',
  medium: 'medium med m moderate mittel moyen moyenne medio media',
  low: 'low l minor niedrig gering faible bajo baja',
  info: 'info informational informative information none note log informativ informativo informativa',
};

export function readNumber(text: string): number | undefined {
  // 1,234 could be either.
  return /^-?(?:\d*\.)?\d+$|^-?\d+,(\d{1,2}|\d{4,})$/.test(text.trim()) ? Number(text.replace(',', '.')) : undefined;
}

/** Whether a column's numbers are CVSS scores. Whole ones up to 5 could as well be ranks, counted from either end. */
export function areScores(cells: Iterable<string>): boolean {
  const numbers = [...cells].flatMap((cell) => readNumber(cell) ?? []);
  return numbers.every((each) => each >= 0 && each <= 10) && numbers.some((each) => each > 5 || each % 1 !== 0);
}

/** A word counts before a number beside it, as in `4 - High`. */
export function readSeverity(text: string, amongScores = areScores([text])): Severity | undefined {
  const score = readNumber(text);
  if (score === undefined) return meaningOf(text.replace(/\b(risk|severity|p(?=\d))/gi, ''), SEVERITY_WORDS);
  return (amongScores || /[.,]/.test(text)) && score >= 0 && score <= 10 ? severityOfScore(score) : undefined;
}

/** From `79`, `CWE-79: Cross-site scripting` or a list of such. */
export function readCwes(typed: string): number[] {
  const text = typed
    .normalize('NFKC')
    .replace(/^\d+(\.\d+)?e\+?\d+$/i, (number) => String(Number(number)))
    // A spreadsheet's 1,104 is no list: CWE-1 is no weakness.
    .replace(/^1[,. '’](?=\d{3}$)/, '1');
  const marked = /cwe/i.test(text)
    ? /(?:cwe[-\s:/]*|[,;\n] *(?=\d+ *(?:[,;\n]|$)))(\d{1,5})\b/gi
    : /(?:^|[,;\n])[^\S\n]*(\d{1,5})\b/g;
  return [...new Set([...text.matchAll(marked)].map(([, number]) => Number(number)))].filter(Boolean);
}

const TRUTHS = { yes: 'yes y true x ja wahr oui vrai si verdadero', no: 'no n false nein falsch non faux falso' };

export function readBoolean(text: string): boolean | undefined {
  const truth = /^[01]$/.test(text) ? (text === '1' ? 'yes' : 'no') : meaningOf(text, TRUTHS);
  return truth && truth === 'yes';
}

export const DATE_ORDERS = ['day-first', 'month-first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const EXCEL_DAY_ZERO = '1899-12-30';
let monthNames: string[][] | undefined;

function monthOf(word: string): number {
  monthNames ??= Array.from({ length: 12 }, (_, month) =>
    ['en', 'de', 'fr', 'es'].map((locale) =>
      folded(new Date(Date.UTC(2000, month)).toLocaleString(locale, { month: 'long', timeZone: 'UTC' })),
    ),
  );
  const fitting = monthNames.flatMap((names, index) => (names.some((name) => name.startsWith(word)) ? index + 1 : []));
  return word.length >= 3 && fitting.length === 1 ? (fitting[0] as number) : word === 'mrz' ? 3 : 0;
}

function dateFrom(year = '', month: string | number = '', day = ''): string {
  return [year.length === 2 ? `20${year}` : year, String(month).padStart(2, '0'), day.padStart(2, '0')].join('-');
}

function spellingsOf(text: string): string[] {
  if (/^\d{5}(\.\d+)?$/.test(text)) return [addDays(EXCEL_DAY_ZERO, Math.floor(Number(text)))];
  const compact = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:t?\d{4,6}z?)?$/i.exec(text);
  if (compact) return [dateFrom(compact[1], compact[2], compact[3])];
  const words = folded(text.slice(0, 100))
    .replace(/(?:(?<=\d)t|[\s,]+(?:at |um )?)\d{1,2}:\d\d.*$/, '')
    .replace(/(?<=\d)(st|nd|rd|th|er)\b/, '')
    .match(/\d+|\p{L}+/gu);
  // A weekday comes first, and "de" or "of" between.
  const parts = (words ?? []).filter((word) => !['de', 'of', 'the'].includes(word));
  if (parts.length === 4 && /^\D/.test(parts[0] ?? '')) parts.shift();
  const [first = '', second = '', third = ''] = parts;
  if (parts.length !== 3) return [];
  if (/^\d{4}$/.test(first)) return [dateFrom(first, monthOf(second) || second, third)];
  if (monthOf(second)) return [dateFrom(third, monthOf(second), first)];
  if (monthOf(first)) return [dateFrom(third, monthOf(first), second)];
  return [dateFrom(third, second, first), dateFrom(third, first, second)];
}

const isDate = (text = ''): boolean => ValidDate.safeParse(text).success;

/** Every date that the text could mean. */
export function datesIn(text: string, order?: DateOrder): CalendarDate[] {
  const spellings = spellingsOf(text.trim());
  const wanted = order && spellings.length === 2 ? [spellings[DATE_ORDERS.indexOf(order)] as string] : spellings;
  return [...new Set(wanted.filter(isDate))];
}

/** The order of a column's dates, if some can be read in only one and none in only the other. */
export function dateOrderOf(cells: Iterable<string>): DateOrder | undefined {
  const pairs = [...cells].map(spellingsOf).filter(({ length }) => length === 2);
  const proven = DATE_ORDERS.filter((_order, at) => pairs.some((pair) => isDate(pair[at]) && !isDate(pair[1 - at])));
  return proven.length === 1 ? proven[0] : undefined;
}

import { addDays, type CalendarDate } from '@contract/dates';
import type { FindingStatus } from '@contract/lifecycles/findings';
import { CalendarDate as ValidDate } from '@contract/schemas/common';
import { severityOfScore, type Severity } from '@contract/severity';
import { invalid } from '../../platform/errors';

// Severities, statuses and dates as people type them into a spreadsheet.

export const DATE_ORDERS = ['day-first', 'month-first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const SEVERITY_WORDS: Record<Severity, string[]> = {
  critical: ['critical', 'crit', 'veryhigh'],
  high: ['high', 'h', 'important', 'major'],
  medium: ['medium', 'med', 'm', 'moderate'],
  low: ['low', 'l', 'minor'],
  info: ['info', 'informational', 'informative', 'information', 'none', 'note'],
};
const STATUS_WORDS: Record<FindingStatus, string[]> = {
  open: ['open', 'new', 'reopened', 'inprogress', 'unresolved', 'notfixed', 'partiallyfixed'],
  'retest-requested': ['retestrequested', 'retest', 'readyforretest', 'awaitingretest'],
  accepted: ['accepted', 'riskaccepted', 'acceptedrisk', 'wontfix'],
  fixed: ['fixed', 'closed', 'resolved', 'remediated', 'done'],
  'false-positive': ['falsepositive', 'fp', 'invalid'],
};
const MONTH_NAMES = 'january february march april may june july august september october november december'.split(' ');
const EXCEL_DAY_ZERO = '1899-12-30';

function meaningOf<Value extends string>(text: string, words: Record<Value, string[]>): Value | undefined {
  const word = text.toLowerCase().replace(/[^a-z]/g, '');
  return (Object.keys(words) as Value[]).find((value) => words[value].includes(word));
}

export function readSeverity(text: string): Severity {
  // A whole number may be a rank, counted from either end.
  const severity = /^(\d\.\d|10\.0)$/.test(text) ? severityOfScore(Number(text)) : meaningOf(text, SEVERITY_WORDS);
  if (!severity) throw invalid({ severity: `“${text}” is not a severity. Use Critical, High, Medium, Low or Info.` });
  return severity;
}

export function readStatus(text: string): FindingStatus {
  const status = meaningOf(text, STATUS_WORDS);
  if (!status)
    throw invalid({ status: `“${text}” is not a status. Use Open, Fixed, Risk accepted or False positive.` });
  return status;
}

function dateFrom(year = '', month: string | number = '', day = ''): string {
  return [year.length === 2 ? `20${year}` : year, String(month).padStart(2, '0'), day.padStart(2, '0')].join('-');
}

/** Every date that the text could mean, the day-first reading before the month-first. */
function readingsOf(text: string): string[] {
  if (/^\d{5}(\.\d+)?$/.test(text)) return [addDays(EXCEL_DAY_ZERO, Math.floor(Number(text)))];
  const date = text.toLowerCase().replace(/[t ]\d{1,2}:\d\d.*$/, '');
  const parts = date
    .replace(/(?<=\d)(st|nd|rd|th)\b/, '')
    .split(/[\s,./-]+/)
    .filter(Boolean);
  const [first = '', second = '', third = ''] = parts;
  if (parts.length !== 3) return [];
  const monthOf = (word: string): number =>
    word.length < 3 ? 0 : MONTH_NAMES.findIndex((name) => name.startsWith(word)) + 1;
  if (/^\d{4}$/.test(first)) return [dateFrom(first, monthOf(second) || second, third)];
  if (monthOf(second)) return [dateFrom(third, monthOf(second), first)];
  if (monthOf(first)) return [dateFrom(third, monthOf(first), second)];
  return [dateFrom(third, second, first), dateFrom(third, first, second)];
}

/** A date that reads two ways is refused until the person has said which comes first. */
export function readDate(field: string, text: string, order: DateOrder | undefined): CalendarDate {
  const readings = readingsOf(text);
  const wanted = order && readings.length === 2 ? [readings[DATE_ORDERS.indexOf(order)]] : readings;
  const [date, other] = new Set(wanted.filter((each) => ValidDate.safeParse(each).success));
  if (!date)
    throw invalid({
      [field]: `“${text}” is not a date${wanted === readings ? '' : ' in the order chosen'}. Write it like 3 Feb 2026.`,
    });
  if (other) throw invalid({ [field]: `Is “${text}” day first or month first? Choose the order of dates.` });
  return date;
}

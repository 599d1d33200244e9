import type { CalendarDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { FINDING_STATUSES, type FindingStatus } from '@contract/lifecycles/findings';
import { SEVERITIES, type Severity } from '@contract/severity';
import { datesIn, meaningOf, readSeverity, type DateOrder } from '@contract/typed-values';
import { invalid } from '../../platform/errors';
import { UnclearValue } from '../../platform/spreadsheets/unclear';

// A cell's value, or the refusal or the question that its row gets.

const STATUS_WORDS: Record<FindingStatus, string> = {
  open: 'open new active reopened inprogress inprocess unresolved notfixed partiallyfixed offen ouvert abierto',
  'retest-requested': 'retestrequested retest readyforretest awaitingretest',
  accepted: 'accepted riskaccepted acceptedrisk wontfix akzeptiert',
  fixed: 'fixed closed resolved remediated mitigated done behoben corrige corregido',
  'false-positive': 'falsepositive fp invalid',
};

export function severityIn(text: string, amongScores: boolean): Severity {
  const severity = readSeverity(text, amongScores);
  if (!severity) throw new UnclearValue('severity', text, SEVERITIES);
  return severity;
}

export function statusIn(text: string): FindingStatus {
  const status = meaningOf(text, STATUS_WORDS);
  if (!status) throw new UnclearValue('status', text, FINDING_STATUSES);
  return status;
}

/** A date that reads two ways is refused until the person, or its column, has said which comes first. */
export function readDate(field: string, text: string, order: DateOrder | undefined): CalendarDate {
  const [date, other] = datesIn(text, order);
  const inOrder = datesIn(text).length > 0 ? ` ${t('in the order chosen')}` : '';
  if (!date)
    throw invalid({ [field]: t('“{text}” is not a date{inOrder}. Write it like 3 Feb 2026.', { text, inOrder }) });
  if (other)
    throw invalid({ [field]: t('Is “{text}” day first or month first? Choose the order of dates.', { text }) });
  return date;
}

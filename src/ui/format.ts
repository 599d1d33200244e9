import { formatDate, formatDateRange, reader, type CalendarDate, type Instant } from '@contract/dates';
import { language, t } from '@contract/i18n';

/** The day on which an instant falls for the reader. */
export function dayOf(instant: Instant | null | undefined): string {
  return instant
    ? new Date(instant).toLocaleDateString(language(), { dateStyle: 'medium', timeZone: reader.timeZone })
    : '';
}

export const dateOrBlank = (date: CalendarDate | null | undefined): string => (date ? formatDate(date) : '');

export function datesOf({ startsOn, endsOn }: { startsOn: CalendarDate | null; endsOn: CalendarDate | null }): string {
  return startsOn && endsOn ? formatDateRange(startsOn, endsOn) : '';
}

export function formatSize(bytes: number): string {
  return bytes < 1024 * 1024
    ? t('{bytes} KB', { bytes: Math.ceil(bytes / 1024) })
    : t('{bytes} MB', { bytes: (bytes / 1024 / 1024).toFixed(1) });
}

export function choicesOf(labels: Record<string, string>): { id: string; name: string }[] {
  return Object.entries(labels).map(([id, name]) => ({ id, name }));
}

export const choicesFrom = (
  names: readonly string[] = [],
  said = (name: string): string => name,
): { id: string; name: string }[] => names.map((name) => ({ id: name, name: said(name) }));

export const entriesOf = Object.entries as <Key extends string>(labels: Record<Key, string>) => [Key, string][];

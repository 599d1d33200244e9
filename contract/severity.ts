import { labelsOf } from './words/values';

/** Worst first, as reports and charts show them. */
export const SEVERITIES = ['critical', 'high', 'medium', 'low', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];
/** Mildest first: the order of an ascending sort, and of the digits 0 to 4 that scanners use. */
export const SEVERITIES_ASCENDING = ['info', 'low', 'medium', 'high', 'critical'] as const;
export const SEVERITY_LABELS = labelsOf(SEVERITIES);

export type SeverityCounts = Record<Severity, number>;
export const noSeverities = (): SeverityCounts => ({ critical: 0, high: 0, medium: 0, low: 0, info: 0 });

export function severityOfScore(score: number): Severity {
  if (score >= 9) return 'critical';
  if (score >= 7) return 'high';
  if (score >= 4) return 'medium';
  return score > 0 ? 'low' : 'info';
}

export function worstFirst(a: Severity, b: Severity): number {
  return SEVERITIES.indexOf(a) - SEVERITIES.indexOf(b);
}

export interface InkAndTint {
  ink: string;
  tint: string;
}

/** The one colour scale, for pages and documents alike. Each ink meets WCAG AA on its tint. */
export const SEVERITY_COLORS: Record<'light' | 'dark', Record<Severity, InkAndTint>> = {
  light: {
    critical: { ink: '#8A1245', tint: '#FBE4EE' },
    high: { ink: '#B8321A', tint: '#FDEAE4' },
    medium: { ink: '#875A00', tint: '#FCF1D2' },
    low: { ink: '#1B5FB0', tint: '#E4EFFC' },
    info: { ink: '#535D6B', tint: '#ECEEF2' },
  },
  dark: {
    critical: { ink: '#FF8FBC', tint: '#43192C' },
    high: { ink: '#FF9F80', tint: '#42231A' },
    medium: { ink: '#EDC453', tint: '#3A3012' },
    low: { ink: '#86BBFA', tint: '#182D48' },
    info: { ink: '#B0B9C6', tint: '#2A303A' },
  },
};

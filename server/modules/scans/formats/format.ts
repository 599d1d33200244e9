import { convert } from 'html-to-text';
import type { ScanFormat } from '@contract/lifecycles/scans';
import type { ObservationDetails } from '@contract/schemas/scans';
import { SEVERITIES, SEVERITIES_ASCENDING, severityOfScore, type Severity } from '@contract/severity';

/** One raw result, in the scanner's own words. */
export interface RawObservation extends Partial<ObservationDetails> {
  ruleId: string;
  title: string;
  severity: Severity;
  /** As the scanner wrote it: a name, an address or a URL. */
  host?: string;
  /** Where on the host, when that is more than a port. */
  place?: string;
  port?: string;
  protocol?: string;
  service?: string;
  /** What was scanned, for a tool that knows no hosts. It must have been passed to `covered`. */
  target?: string;
  /** What the tool gives as part of another result, and so is not counted as one. */
  isAside?: boolean;
}

/** Where a format puts what it reads. */
export interface Sink {
  /** A host that the scan covered, whether or not anything was found on it. */
  host(written: string, options?: { isUnfinished?: boolean }): void;
  /** The same for an image, a repository or another target that is no host. */
  covered(target: string): void;
  /** Says that of one protocol only these ports were tried, such as `22,80,8000-8100`. */
  ports(protocol: string, ranges: string): void;
  observation(observation: RawObservation): void;
}

export interface Format {
  format: ScanFormat;
  /** Formats of one tool share their observations. */
  tool: string;
}

export const byWord = (word: string): Severity =>
  SEVERITIES.find((severity) => severity === word.trim().toLowerCase()) ?? 'info';
export const byDigit = (digit: string): Severity =>
  (/^\s*[0-4]\s*$/.test(digit) && SEVERITIES_ASCENDING[Number(digit)]) || 'info';

/** Nothing if it is not a number. A spreadsheet may have saved it with a decimal comma. */
export function byScore(score: string): Severity | undefined {
  return /^\s*-?\d+([.,]\d+)?(e[+-]?\d+)?\s*$/i.test(score)
    ? severityOfScore(Number(score.replace(',', '.')))
    : undefined;
}

export const cweIn = (text: string): number | null =>
  Number(/(?:^|cwe[-/: ]*)0*([1-9]\d{0,4})(?!\d)/i.exec(text)?.[1]) || null;
export const linksIn = (text: string): string[] => text.match(/https?:\/\/[^\s"<>]+|CVE-\d{4}-\d+/g) ?? [];
export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');
const pathOfUrl = (url: string): string => url.replace(/^[a-z][a-z0-9+.-]*:\/\/[^/?#]*/i, '') || '/';

/** A URL's scheme and port set it apart from the same path elsewhere on its host. */
export function placeOfUrl(url: string): string {
  const [, scheme, port] = /^([a-z]+):\/\/[^/?#]*?(?::(\d+))?(?=[/?#]|$)/i.exec(url) ?? [];
  if (!scheme) return url;
  const number = port ?? (scheme.toLowerCase() === 'http' ? '80' : '443');
  return number === '443' ? pathOfUrl(url) : `:${number}${pathOfUrl(url)}`;
}

export function htmlAsText(html: string): string {
  const selectors = [
    { selector: 'a', options: { ignoreHref: true } },
    { selector: 'img', format: 'skip' },
  ];
  return html.includes('<') || html.includes('&')
    ? convert(html, { wordwrap: false, selectors, limits: { maxDepth: 30 } })
    : html;
}

import { LIMITS } from '@contract/limits';
import { codeBlock, escapeMarkdown } from '@contract/markdown';
import type { ObservationDetails } from '@contract/schemas/scans';
import { countOf, locationName } from '@contract/text';

type Sample = { host: string; place: string } & Pick<ObservationDetails, 'evidence' | 'request' | 'response'>;

// About half a page of a report. The whole output stays with the observation.
const EXCERPT_LINES = 30;
const EXCERPT_CHARACTERS = 2000;

const shortened = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…`.toWellFormed() : text;

/** A scanner's plain text as Markdown. Its bullets become a list, and all else stays as typed. */
export const asProse = (text: string): string =>
  // Escaping can double a text's length.
  escapeMarkdown(shortened(text, LIMITS.textCharacters / 2)).replace(/^\\[-*] +(?=\p{L})/gmu, '- ');

function excerptOf(text: string, language?: string): string[] {
  if (!text) return [];
  const lines = text.trimEnd().split('\n');
  const kept = lines.length > EXCERPT_LINES ? [...lines.slice(0, EXCERPT_LINES), '…'].join('\n') : text;
  return [codeBlock(shortened(kept, EXCERPT_CHARACTERS), language)];
}

/** What the scanner saw at each place. One request and response shows the weakness, so further ones are left out. */
export function evidenceOf(samples: Sample[], others: number): string {
  const withExchange = samples.find(({ request, response }) => request || response);
  const parts = samples.map((sample) => {
    const { host, place, evidence, request, response } = sample;
    const exchange = sample === withExchange ? [request, response].flatMap((text) => excerptOf(text, 'http')) : [];
    const blocks = [...excerptOf(evidence), ...exchange];
    return blocks.length > 0 ? [`${asProse(locationName(host, place) || 'Output')}:`, ...blocks] : [];
  });
  const shown = parts.filter(({ length }) => length > 0);
  const unshown = others + parts.length - shown.length;
  const rest = shown.length > 0 && unshown > 0 ? [`The scanner reported ${countOf(unshown, 'more location')}.`] : [];
  return [...shown.flat(), ...rest].join('\n\n');
}

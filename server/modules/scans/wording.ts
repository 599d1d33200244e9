import { codeBlock } from '@contract/code-block';
import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import { escapeMarkdown } from '@contract/markdown';
import { writeCodeNotes } from '@contract/markdown-conventions';
import type { Span } from '@contract/passages';
import { escapeRegExp } from '@contract/prose';
import type { ObservationDetails } from '@contract/schemas/scans';
import { locationName } from '@contract/text';

type Sample = { host: string; place: string } & Pick<ObservationDetails, 'evidence' | 'request' | 'response'>;

// About half a page of a report. The whole output stays with the observation.
const EXCERPT_LINES = 30;
const EXCERPT_CHARACTERS = 2000;
const [HEAD_LINES, HEAD_CHARACTERS] = [12, 200];
const [CONTEXT_LINES, CONTEXT_CHARACTERS] = [6, 600];
// A lone quotation mark is on every page.
const [SHORTEST_CLUE, LONGEST_CLUE, MOST_CLUES] = [4, 1000, 20];

const shortened = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…`.toWellFormed() : text;

/** A scanner's plain text as Markdown. Its bullets become a list, and all else stays as typed. */
export const asProse = (text: string): string =>
  // Escaping can double a text's length.
  escapeMarkdown(shortened(text, LIMITS.textCharacters / 2)).replace(/^\\[-*] +(?=\p{L})/gmu, '- ');

/** What the scanner says that it sent or saw, the most telling first. */
function cluesIn(evidence: string): string[] {
  const payloads = [
    ...evidence.matchAll(/^Attack: (.+)|\bpayloads? (.+?)(?: and (.+?))? (?:was|were each) submitted/gm),
  ].flatMap((match) => match.slice(1));
  const seen = evidence
    .split('\n')
    .slice(0, MOST_CLUES)
    .map((line) => line.trim());
  return [...payloads, ...seen].filter((clue) => clue && clue.length >= SHORTEST_CLUE && clue.length <= LONGEST_CLUE);
}

/** Where a clue first stands, as it is or with any of its characters percent-encoded. */
function matchIn(text: string, clues: string[]): Span | undefined {
  const spelled = (sign: string): string =>
    `(?:${escapeRegExp(sign)}|${Buffer.from(sign).toString('hex').replace(/../g, '%$&')}${sign === ' ' ? '|\\+' : ''})`;
  for (const clue of clues) {
    const found = new RegExp([...clue].map((sign) => (/\w/.test(sign) ? sign : spelled(sign))).join(''), 'i').exec(
      text,
    );
    if (found) return { start: found.index, end: found.index + found[0].length };
  }
  return undefined;
}

/** The head of a message, and the lines round the match. */
function around(text: string, match: Span): { code: string; mark: Span } {
  const lines = text.slice(0, match.start).split('\n');
  const blank = lines.findIndex((line) => !line.trim());
  const head = lines.slice(0, Math.min(blank < 0 ? 1 : blank + 1, HEAD_LINES, lines.length - 1));
  const before = lines.slice(Math.max(head.length, lines.length - 1 - CONTEXT_LINES)).join('\n');
  const after = text
    .slice(match.end)
    .split('\n', CONTEXT_LINES + 1)
    .join('\n');
  const [shownBefore, shownAfter] = [before.slice(-CONTEXT_CHARACTERS), after.slice(0, CONTEXT_CHARACTERS)];
  const opening = head.map((line) => `${shortened(line, HEAD_CHARACTERS)}\n`).join('');
  const isWhole = head.length + before.split('\n').length === lines.length;
  const lead = opening + (shownBefore !== before ? '…' : isWhole ? '' : '…\n') + shownBefore;
  const rest = text.slice(match.end + shownAfter.length).trim() && (shownAfter === after ? '\n…' : '…');
  const code = (lead + text.slice(match.start, match.end) + shownAfter + rest).toWellFormed();
  return { code, mark: { start: lead.length, end: lead.length + match.end - match.start } };
}

function excerptOf(text: string, language = '', clues: string[] = []): string[] {
  if (!text) return [];
  const lines = text.trimEnd().split('\n');
  const match = matchIn(text, clues);
  if (match) {
    const fits = lines.length <= EXCERPT_LINES && text.length <= EXCERPT_CHARACTERS;
    const { code, mark } = fits ? { code: text, mark: match } : around(text, match);
    return [codeBlock(code, `${language} ${writeCodeNotes({ marks: [mark] }, code)}`)];
  }
  const kept = lines.length > EXCERPT_LINES ? [...lines.slice(0, EXCERPT_LINES), '…'].join('\n') : text;
  return [codeBlock(shortened(kept, EXCERPT_CHARACTERS), language)];
}

/** What the scanner saw at each place. One request and response shows the weakness, so further ones are left out. */
export function evidenceOf(samples: Sample[], others: number): string {
  const withExchange = samples.find(({ request, response }) => request || response);
  const parts = samples.map((sample) => {
    const { host, place, evidence, request, response } = sample;
    const exchange =
      sample === withExchange ? [request, response].flatMap((text) => excerptOf(text, 'http', cluesIn(evidence))) : [];
    const blocks = [...excerptOf(evidence), ...exchange];
    return blocks.length > 0 ? [`${asProse(locationName(host, place) || t('Output'))}:`, ...blocks] : [];
  });
  const shown = parts.filter(({ length }) => length > 0);
  const unshown = others + parts.length - shown.length;
  const rest =
    shown.length > 0 && unshown > 0
      ? [t('The scanner reported {unshown, plural, one {# more location} other {# more locations}}.', { unshown })]
      : [];
  return [...shown.flat(), ...rest].join('\n\n');
}

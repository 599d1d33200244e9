import { escapeMarkdown, parseMarkdown } from './markdown';
import { nodesOf } from './prose';

/** All that a template can ask for. Anything else between braces is text. */
export const PLACEHOLDERS = {
  customer: 'The customer’s name',
  project: 'The project’s name',
  assessment: 'The assessment’s name',
  asset: 'The asset’s address',
  date: 'The day of insertion',
} as const;
export type PlaceholderValues = Partial<Record<keyof typeof PLACEHOLDERS, string>>;

export const PLACEHOLDER = new RegExp(`\\{\\{ ?(${Object.keys(PLACEHOLDERS).join('|')}) ?\\}\\}`, 'g');

/** A template that was saved from a finding can read `https://{{asset}}`, and an asset can be a URL itself. */
const fitted = (value: string, text: string, at: number): string =>
  text.endsWith('://', at) ? value.replace(/^[a-z]+:\/\//, '') : value;

export function fillPlainText(text: string, values: PlaceholderValues): string {
  return text.replace(PLACEHOLDER, (typed, name: keyof PlaceholderValues, at: number) =>
    fitted(values[name] ?? typed, text, at),
  );
}

/** One pass, so a value is never read as a placeholder, and escaped, so it is never read as Markdown. */
export function fillMarkdown(text: string, values: PlaceholderValues): string {
  if (!text.includes('{{')) return text;
  const isCode = new Uint8Array(text.length);
  for (const { type, position } of nodesOf(parseMarkdown(text)))
    if (type === 'code' || type === 'inlineCode') isCode.fill(1, position?.start.offset, position?.end.offset);
  return text.replace(PLACEHOLDER, (typed, name: keyof PlaceholderValues, at: number) => {
    const given = values[name];
    if (given === undefined) return typed;
    const value = fitted(given, text, at);
    return isCode[at] ? value.replaceAll('`', "'") : escapeMarkdown(value);
  });
}

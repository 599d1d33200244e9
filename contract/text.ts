import { language, t } from './i18n';

export function listOf(items: readonly string[], type: 'conjunction' | 'disjunction' = 'conjunction'): string {
  return new Intl.ListFormat(language(), { type }).format(items);
}

/** A label within a sentence. German keeps the capitals of its nouns. */
export const inSentence = (label: string): string => (language() === 'de' ? label : label.toLowerCase());

export const byName = (one: { name: string }, other: { name: string }): number =>
  one.name.localeCompare(other.name, language());

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const FIELD_WORDS: Record<string, string> = {
  vendor: 'partner',
  id: 'ID',
  ip: 'IP',
  url: 'URL',
  ai: 'AI',
  api: 'API',
  cvss: 'CVSS',
  cwe: 'CWE',
  cwes: 'CWEs',
};

/** A key as English words, for one that the catalog does not know: `taxId` reads "Tax ID". */
export function spelledOut(name: string): string {
  const words = name.split(/(?=[A-Z])/).map((word) => word.toLowerCase());
  return capitalize(words.map((word) => (Object.hasOwn(FIELD_WORDS, word) ? FIELD_WORDS[word] : word)).join(' '));
}

/** PostgreSQL stores neither NUL nor half a surrogate pair, so each becomes a visible sign. */
export function storable(text: string): string {
  return text.replaceAll('\0', '␀').toWellFormed();
}

/** Swaps control characters, which pages and documents would drop, for their Unicode pictures. */
export function showControls(text: string): string {
  // oxlint-disable-next-line no-control-regex -- these are the characters to show
  return text.replace(/[\0-\x08\x0b\x0c\x0e-\x1f\x7f\ufffe\uffff]/g, (control) => {
    const code = control.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : code === 0x7f ? '␡' : '\ufffd';
  });
}

/** An asset and a place on it. A port is joined to its host, as in `GET example.com:8080/login`. */
export function locationName(asset: string, place: string): string {
  const [, method = '', rest] = /^([A-Z]+ )?(:\d.*)$/s.exec(place) ?? [];
  return rest && /^[\w.-]+$/.test(asset) ? method + asset + rest : `${asset} ${place}`.trim();
}

/** For comparing without case or accents. */
export const folded = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** Word's lists paste as characters of its own symbol fonts. */
const WORD_BULLETS: Record<string, string> = {
  '\uf0b7': '•',
  '\uf0a7': '▪',
  '\uf0d8': '➢',
  '\uf0fc': '✓',
  '\uf076': '❖',
};

export const showWordBullets = (text: string): string =>
  text.replace(/[\uf076-\uf0fc]/g, (sign) => WORD_BULLETS[sign] ?? sign);

/** A title on one line, without a terminal's colours or a web page's odd spaces. */
export const asTitle = (text: string): string =>
  text
    .replace(/(?:\p{Cc}|␛)\[[\d;]*m/gu, '')
    .replace(/\s+/g, ' ')
    .trim();

/** "German", in the reader's language. */
export const languageName = (tag: string): string =>
  new Intl.DisplayNames(language(), { type: 'language' }).of(tag) ?? tag;

/** In the language's own quotation marks. */
export const inQuotes = (text: string): string => t('“{text}”', { text });

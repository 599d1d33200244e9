import { isRightToLeft, type Run } from '../layout';
import { addressOf } from '../links';
import type { Additions } from './additions';
import { inked, type Style, type StyleIds, type Theme } from './styles';
import { escapeXml, FIELD_END, fieldStart, paragraphXml, setting, shading, textRun } from './xml';

const RIGHT_TO_LEFT = /([\p{sc=Arabic}\p{sc=Hebrew}]+(?:[\p{M} ]+[\p{sc=Arabic}\p{sc=Hebrew}]+)*\p{M}*)/u;
const LEFT_TO_RIGHT =
  /([\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\d](?:[^\p{sc=Arabic}\p{sc=Hebrew}]*[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\d])?)/u;

/** What each part of a body is written with. */
export interface Pen {
  ids: StyleIds;
  additions: Additions;
  theme: Theme;
}

interface Setting {
  isRtl: boolean;
  ink?: string;
  isInNote?: boolean;
}

export const styled = ({ ids }: Pen, style: Style): string => setting('pStyle', ids[style]);

/** A paragraph's property. */
export const directionOf = (runs: Run[]): string => (isRightToLeft(runs) ? '<w:bidi/>' : '');

function footnoteXml(pen: Pen, note: Run[]): string {
  const mark = (element: string): string =>
    `<w:r><w:rPr>${setting('rStyle', pen.ids.FootnoteReference)}</w:rPr>${element}</w:r>`;
  const text = mark('<w:footnoteRef/>') + textRun(' ') + runsXml(pen, note, { isInNote: true });
  const id = pen.additions.footnote(paragraphXml(text, styled(pen, 'FootnoteText') + directionOf(note)));
  return mark(`<w:footnoteReference w:id="${id}"/>`);
}

function runXml(
  pen: Pen,
  { text, bold, italic, strike, code, link, jump, badge, note }: Run,
  { isRtl, ink, isInNote }: Setting,
): string {
  if (note) return footnoteXml(pen, note);
  const address = link && addressOf(link);
  const style = address ? pen.ids.Hyperlink : code && pen.ids.InlineCode;
  const color = badge?.ink ?? (jump ? pen.theme.color : ink);
  const isChip = badge && pen.theme.style !== 'formal';
  const look = [
    style && setting('rStyle', style),
    (bold || badge) && '<w:b/><w:bCs/>',
    italic && '<w:i/>',
    strike && '<w:strike/>',
    color && inked(color),
    isChip && shading(badge.tint),
  ]
    .filter(Boolean)
    .join('');
  // Word takes the direction of spaces and punctuation from their run.
  const xml = (isChip ? `\u00a0${text}\u00a0` : text)
    .split(isRtl ? LEFT_TO_RIGHT : RIGHT_TO_LEFT)
    .map((piece, index) => piece && textRun(piece, (index % 2 === 1) !== isRtl && !code ? `${look}<w:rtl/>` : look))
    .join('');
  if (jump) return `<w:hyperlink w:anchor="_${jump}">${xml}</w:hyperlink>`;
  if (!address) return xml;
  // The footnotes are a part of their own, and a field needs none of its relations.
  if (isInNote) return fieldStart(`HYPERLINK "${escapeXml(address)}"`) + xml + FIELD_END;
  return `<w:hyperlink r:id="${pen.additions.link(address)}">${xml}</w:hyperlink>`;
}

export function runsXml(pen: Pen, runs: Run[], more: Omit<Setting, 'isRtl'> = {}): string {
  const isRtl = isRightToLeft(runs);
  return runs.map((run) => runXml(pen, run, { ...more, isRtl })).join('');
}

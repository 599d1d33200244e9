import { language } from '@contract/i18n';
import type { Layout } from '../layout';
import { escapeXml, hex, setting, shading, twips } from './xml';

/** By the names that Word stores, which are the same in every language. A style's id is not. */
export const STYLE_NAMES = {
  Normal: 'Normal',
  Title: 'Title',
  Subtitle: 'Subtitle',
  Heading1: 'heading 1',
  Heading2: 'heading 2',
  Heading3: 'heading 3',
  Heading4: 'heading 4',
  TOCHeading: 'TOC Heading',
  TOC1: 'toc 1',
  TOC2: 'toc 2',
  Caption: 'caption',
  Quote: 'Quote',
  ListParagraph: 'List Paragraph',
  Header: 'header',
  Footer: 'footer',
  Hyperlink: 'Hyperlink',
  FootnoteText: 'footnote text',
  FootnoteReference: 'footnote reference',
  Code: 'Code',
  InlineCode: 'Inline Code',
  Figure: 'Figure',
  TableText: 'Table Text',
  ReportTable: 'Report Table',
} as const;
export type Style = keyof typeof STYLE_NAMES;
export type StyleIds = Record<Style, string>;
export const STYLES = Object.keys(STYLE_NAMES) as Style[];
export const OWN_STYLE_IDS = Object.fromEntries(STYLES.map((style) => [style, style])) as StyleIds;
const NOT_BUILT_IN: Style[] = ['Code', 'InlineCode', 'Figure', 'TableText', 'ReportTable'];

export const INK = '#1A1F29';
export const MUTED = '#58616F';
export const WASH = '#F5F6F8';

const font = (name: string): string => `<w:rFonts w:ascii="${escapeXml(name)}" w:hAnsi="${escapeXml(name)}"/>`;
export const spacing = (before: number, after: number, more = ''): string =>
  `<w:spacing w:before="${twips(before)}" w:after="${twips(after)}"${more}/>`;
const SINGLE_SPACED = ' w:line="240" w:lineRule="auto"';
export const inked = (color: string): string => setting('color', hex(color));
export const sized = (points: number): string => setting('sz', points * 2) + setting('szCs', points * 2);

export function borders(sides: string[], color = '#D5D9E0', { eighths = 4, space = 0, line = 'single' } = {}): string {
  return sides
    .map((side) => `<w:${side} w:val="${line}" w:sz="${eighths}" w:space="${space}" w:color="${hex(color)}"/>`)
    .join('');
}
export const ALL_SIDES = ['top', 'left', 'bottom', 'right'];

export type Theme = Pick<Layout, 'color' | 'style' | 'fonts'>;

/** What every reader has, in the place of the fonts that only our PDFs carry. */
const STAND_INS: Record<string, string> = { 'Noto Sans': 'Calibri', 'Source Serif 4': 'Cambria' };
const fontOf = (family: string): string => font(STAND_INS[family] ?? family);

export function defaultsOf({ style, fonts }: Theme): string {
  const body = fontOf(fonts?.body || (style === 'formal' ? 'Cambria' : 'Calibri'));
  return `<w:docDefaults><w:rPrDefault><w:rPr>${body}${sized(10.5)}${setting('lang', new Intl.Locale(language()).maximize().toString().replace('-Latn', ''))}</w:rPr></w:rPrDefault><w:pPrDefault><w:pPr>${spacing(0, 7, ' w:line="259" w:lineRule="auto"')}</w:pPr></w:pPrDefault></w:docDefaults>`;
}

export const typeOf = (style: Style): string =>
  style === 'ReportTable'
    ? 'table'
    : ['Hyperlink', 'InlineCode', 'FootnoteReference'].includes(style)
      ? 'character'
      : 'paragraph';

function tableLook({ style, color }: Theme): string {
  const lines = {
    classic: borders(['top', 'bottom', 'insideH']),
    formal: borders(['top', 'bottom'], INK, { eighths: 8 }) + borders(['insideH']),
    bold: borders(['bottom']),
  }[style ?? 'classic'];
  const head =
    style === 'formal'
      ? `<w:tcBorders>${borders(['bottom'], INK)}</w:tcBorders>`
      : shading(style === 'bold' ? color : WASH);
  const margins = ['left', 'right'].map((side) => `<w:${side} w:w="110" w:type="dxa"/>`).join('');
  return `<w:tblPr><w:tblBorders>${lines}</w:tblBorders><w:tblCellMar>${margins}</w:tblCellMar></w:tblPr><w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr><w:tcPr>${head}</w:tcPr></w:tblStylePr>`;
}

/** Each style's definition. `width` is that of the text, in points. */
export function styleDefinitions(
  theme: Theme,
  width: number,
  ids: StyleIds,
  names: Record<Style, string> = STYLE_NAMES,
): Record<Style, string> {
  const { color, fonts } = theme;
  const [isFormal, isBold] = [theme.style === 'formal', theme.style === 'bold'];
  const headingFont = fonts?.heading ? fontOf(fonts.heading) : '';
  const rightTab = (leader: string): string =>
    `<w:tabs><w:tab w:val="right" w:leader="${leader}" w:pos="${twips(width)}"/></w:tabs>`;
  const paragraph = (look: string, letters = '', isHeading = false): string =>
    `${setting('basedOn', ids.Normal)}${isHeading ? setting('next', ids.Normal) : ''}<w:qFormat/><w:pPr>${look}</w:pPr><w:rPr>${letters}</w:rPr>`;
  const heading = (level: number, points: number, ink: string, weight = '<w:b/>', rule = ''): string =>
    paragraph(
      `<w:keepNext/><w:keepLines/>${rule && `<w:pBdr>${rule}</w:pBdr>`}${spacing(level === 2 ? 22 : points + 3, rule ? 10 : 6, SINGLE_SPACED)}${setting('outlineLvl', level - 1)}`,
      headingFont + weight + inked(ink) + sized(points),
      true,
    );
  const topHeading = (level: number): string => {
    if (isFormal) return heading(level, 21, color, '', borders(['bottom'], color, { eighths: 6, space: 5 }));
    return isBold
      ? heading(level, 23, INK, '<w:b/>', borders(['left'], color, { eighths: 48, space: 9 }))
      : heading(level, 18, color);
  };
  const edge = (rule: string | false): string =>
    paragraph(
      (rule ? `<w:pBdr>${rule}</w:pBdr>` : '') + rightTab('none') + spacing(0, 0),
      (isFormal ? '<w:i/>' : '') + inked(MUTED) + sized(8),
    );
  const codeFrame = isFormal
    ? `<w:pBdr>${borders(ALL_SIDES, undefined, { space: 6 })}</w:pBdr>`
    : `<w:pBdr>${ALL_SIDES.map((side) => borders([side], isBold && side === 'left' ? INK : WASH, { space: 6, eighths: isBold ? 12 : 4 })).join('')}</w:pBdr>${shading(WASH)}`;

  const contents: Record<Style, string> = {
    Normal: '<w:qFormat/><w:pPr><w:widowControl/></w:pPr>',
    Title: paragraph(
      spacing(6, 10, SINGLE_SPACED),
      `${headingFont}${isFormal ? '' : '<w:b/>'}${inked(color)}${sized(isBold ? 38 : 28)}`,
    ),
    Subtitle: paragraph(spacing(0, 18), headingFont + sized(16)),
    Heading1: topHeading(1),
    Heading2: heading(2, 14, INK),
    Heading3: isFormal ? heading(3, 12, color, '<w:i/>') : heading(3, 11, color),
    Heading4: heading(4, 10.5, INK),
    TOCHeading: topHeading(10),
    TOC1: paragraph(rightTab('dot') + spacing(6, 2), '<w:b/>'),
    TOC2: paragraph(`${rightTab('dot')}${spacing(0, 2)}<w:ind w:left="240"/>`),
    Caption: paragraph(spacing(0, 12) + setting('jc', 'center'), inked(MUTED) + sized(9)),
    Quote: paragraph(`<w:pBdr>${borders(['left'], color, { eighths: 16, space: 8 })}</w:pBdr><w:ind w:left="240"/>`),
    ListParagraph: paragraph(spacing(0, 4)),
    Header: edge(isFormal && borders(['bottom'], undefined, { space: 4 })),
    Footer: edge(isBold && borders(['top'], undefined, { space: 6 })),
    Hyperlink: `<w:rPr>${inked(color)}${setting('u', 'single')}</w:rPr>`,
    FootnoteText: paragraph(spacing(0, 2, SINGLE_SPACED), sized(8.5)),
    FootnoteReference: `<w:rPr>${setting('vertAlign', 'superscript')}</w:rPr>`,
    Code: paragraph(
      `${codeFrame}${spacing(6, 10, SINGLE_SPACED)}<w:ind w:left="130" w:right="130"/>${setting('jc', 'left')}`,
      `${font('Consolas')}<w:noProof/>${sized(8.5)}`,
    ),
    InlineCode: `<w:qFormat/><w:rPr>${font('Consolas')}<w:noProof/>${sized(9)}</w:rPr>`,
    Figure: paragraph(`<w:keepNext/>${spacing(8, 5, SINGLE_SPACED)}${setting('jc', 'center')}`),
    TableText: paragraph(spacing(3.5, 3.5, SINGLE_SPACED) + setting('jc', 'left'), sized(9.5)),
    ReportTable: tableLook(theme),
  };
  const entries = STYLES.map((style) => {
    const marks = style === 'Normal' ? ' w:default="1"' : NOT_BUILT_IN.includes(style) ? ' w:customStyle="1"' : '';
    return [
      style,
      `<w:style w:type="${typeOf(style)}"${marks} w:styleId="${ids[style]}">${setting('name', names[style])}${contents[style]}</w:style>`,
    ];
  });
  return Object.fromEntries(entries) as Record<Style, string>;
}

import { hex, setting, shading, twips } from './xml';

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

const INK = '#1A1F29';
export const MUTED = '#58616F';
const WASH = '#F5F6F8';

const font = (name: string): string => `<w:rFonts w:ascii="${name}" w:hAnsi="${name}"/>`;
const spacing = (before: number, after: number, more = ''): string =>
  `<w:spacing w:before="${twips(before)}" w:after="${twips(after)}"${more}/>`;
const SINGLE_SPACED = ' w:line="240" w:lineRule="auto"';
export const inked = (color: string): string => setting('color', hex(color));
export const sized = (points: number): string => setting('sz', points * 2);

export function borders(sides: string[], color = '#D5D9E0', { eighths = 4, space = 0, line = 'single' } = {}): string {
  return sides
    .map((side) => `<w:${side} w:val="${line}" w:sz="${eighths}" w:space="${space}" w:color="${hex(color)}"/>`)
    .join('');
}
export const ALL_SIDES = ['top', 'left', 'bottom', 'right'];

export const DEFAULTS = `<w:docDefaults><w:rPrDefault><w:rPr>${font('Calibri')}${sized(10.5)}${setting('lang', 'en-US')}</w:rPr></w:rPrDefault><w:pPrDefault><w:pPr>${spacing(0, 7, ' w:line="259" w:lineRule="auto"')}</w:pPr></w:pPrDefault></w:docDefaults>`;

/** Each style's definition. `width` is that of the text, in points. */
export function styleDefinitions(color: string, width: number, ids: StyleIds): Record<Style, string> {
  const rightTab = (leader: string): string =>
    `<w:tabs><w:tab w:val="right" w:leader="${leader}" w:pos="${twips(width)}"/></w:tabs>`;
  const paragraph = (look: string, letters = '', isHeading = false): [string, string] => [
    'paragraph',
    `${setting('basedOn', ids.Normal)}${isHeading ? setting('next', ids.Normal) : ''}<w:qFormat/><w:pPr>${look}</w:pPr><w:rPr>${letters}</w:rPr>`,
  ];
  const heading = (level: number, points: number, ink: string): [string, string] =>
    paragraph(
      `<w:keepNext/><w:keepLines/>${spacing(level === 2 ? 26 : points + 3, 6)}${setting('outlineLvl', level - 1)}`,
      `<w:b/>${inked(ink)}${sized(points)}`,
      true,
    );
  const margins = ['left', 'right'].map((side) => `<w:${side} w:w="110" w:type="dxa"/>`).join('');
  const contents: Record<Style, [string, string]> = {
    Normal: ['paragraph', '<w:qFormat/><w:pPr><w:widowControl/></w:pPr>'],
    Title: paragraph(spacing(6, 10, SINGLE_SPACED), `<w:b/>${inked(color)}${sized(28)}`),
    Subtitle: paragraph(spacing(0, 18), sized(16)),
    Heading1: heading(1, 18, color),
    Heading2: heading(2, 14, INK),
    Heading3: heading(3, 11, color),
    Heading4: heading(4, 10.5, INK),
    TOCHeading: heading(10, 18, color),
    TOC1: paragraph(rightTab('dot') + spacing(6, 2), '<w:b/>'),
    TOC2: paragraph(`${rightTab('dot')}${spacing(0, 2)}<w:ind w:left="240"/>`),
    Caption: paragraph(spacing(0, 12) + setting('jc', 'center'), inked(MUTED) + sized(9)),
    Quote: paragraph(`<w:pBdr>${borders(['left'], color, { eighths: 16, space: 8 })}</w:pBdr><w:ind w:left="240"/>`),
    ListParagraph: paragraph(spacing(0, 4)),
    Header: paragraph(rightTab('none') + spacing(0, 0), inked(MUTED) + sized(8)),
    Footer: paragraph(rightTab('none') + spacing(0, 0), inked(MUTED) + sized(8)),
    Hyperlink: ['character', `<w:rPr>${inked(color)}${setting('u', 'single')}</w:rPr>`],
    Code: paragraph(
      `<w:pBdr>${borders(ALL_SIDES, WASH, { space: 6 })}</w:pBdr>${shading(WASH)}${spacing(6, 10, SINGLE_SPACED)}<w:ind w:left="130" w:right="130"/>${setting('jc', 'left')}`,
      `${font('Consolas')}<w:noProof/>${sized(8.5)}`,
    ),
    InlineCode: ['character', `<w:qFormat/><w:rPr>${font('Consolas')}<w:noProof/>${sized(9)}</w:rPr>`],
    Figure: paragraph(`<w:keepNext/>${spacing(8, 5, SINGLE_SPACED)}${setting('jc', 'center')}`),
    TableText: paragraph(spacing(3.5, 3.5, SINGLE_SPACED) + setting('jc', 'left'), sized(9.5)),
    ReportTable: [
      'table',
      `<w:tblPr><w:tblBorders>${borders(['top', 'bottom', 'insideH'])}</w:tblBorders><w:tblCellMar>${margins}</w:tblCellMar></w:tblPr><w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr><w:tcPr>${shading(WASH)}</w:tcPr></w:tblStylePr>`,
    ],
  };
  const entries = STYLES.map((style) => {
    const [type, content] = contents[style];
    const marks = style === 'Normal' ? ' w:default="1"' : NOT_BUILT_IN.includes(style) ? ' w:customStyle="1"' : '';
    return [
      style,
      `<w:style w:type="${type}"${marks} w:styleId="${ids[style]}">${setting('name', STYLE_NAMES[style])}${content}</w:style>`,
    ];
  });
  return Object.fromEntries(entries) as Record<Style, string>;
}

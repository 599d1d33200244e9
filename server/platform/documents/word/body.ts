import { sizeOnPage, type PreparedImages } from '../images';
import { plain, SHORTEST_AXIS, type Block, type BlockOf, type Run } from '../layout';
import { LIST_INDENT, type Additions } from './additions';
import { ALL_SIDES, borders, inked, MUTED, type Style, type StyleIds } from './styles';
import { field, FIELD_END, fieldStart, forWordOnly, paragraphXml, setting, shading, textRun, twips } from './xml';

/** Where a block stands: how many lists deep, and in which style its paragraphs are. */
interface Place {
  depth: number;
  style?: Style;
  /** The numbering that marks it, if it opens a list's item. */
  marker?: string;
}

/** So many rows stay on the page of the heading above them. */
const FACTS_KEPT = 4;
const LONGEST_LINK = 2000;
const RIGHT_TO_LEFT = /([\p{sc=Arabic}\p{sc=Hebrew}]+(?:[\p{M} ]+[\p{sc=Arabic}\p{sc=Hebrew}]+)*\p{M}*)/u;
/** Word joins two tables that touch, and leaves no room under one. */
const AFTER_TABLE = paragraphXml('', '<w:spacing w:before="0" w:after="0" w:line="160" w:lineRule="exact"/>');
const isListed = (block: Block): block is BlockOf<'heading'> => block.type === 'heading' && block.level < 3;

/** Writes blocks as WordprocessingML. */
export class BodyWriter {
  private readonly bookmarks = new Map<BlockOf<'heading'>, string>();

  /** `width` is that of the text, in points. `all` are the document's blocks, in order, for its table of contents. */
  constructor(
    private readonly ids: StyleIds,
    private readonly width: number,
    private readonly images: PreparedImages,
    private readonly additions: Additions,
    all: Block[],
  ) {
    for (const heading of all.filter(isListed))
      this.bookmarks.set(heading, heading.anchor ? `_${heading.anchor}` : `_Toc${additions.number()}`);
  }

  style(style: Style): string {
    return setting('pStyle', this.ids[style]);
  }

  blocks(blocks: Block[], place: Place = { depth: 0 }): string {
    return blocks.map((block) => this.block(block, place)).join('');
  }

  private runs(runs: Run[]): string {
    return runs.map((run) => this.run(run)).join('');
  }

  private run({ text, bold, italic, strike, code, link, jump, badge }: Run): string {
    const isLink = link !== undefined && link.length < LONGEST_LINK && URL.canParse(link);
    const style = isLink || jump ? this.ids.Hyperlink : code && this.ids.InlineCode;
    const look = [
      style && setting('rStyle', style),
      (bold || badge) && '<w:b/>',
      italic && '<w:i/>',
      strike && '<w:strike/>',
      badge && inked(badge.ink) + shading(badge.tint),
    ]
      .filter(Boolean)
      .join('');
    const xml = (badge ? `\u00a0${text}\u00a0` : text)
      .split(RIGHT_TO_LEFT)
      .map((piece, index) => piece && textRun(piece, index % 2 ? `${look}<w:rtl/>` : look))
      .join('');
    if (jump) return `<w:hyperlink w:anchor="_${jump}">${xml}</w:hyperlink>`;
    return isLink ? `<w:hyperlink r:id="${this.additions.link(link)}">${xml}</w:hyperlink>` : xml;
  }

  private block(block: Block, place: Place): string {
    const { depth, style, marker } = place;
    const indent = (more = 0): string => (depth > 0 ? `<w:ind w:left="${LIST_INDENT * depth + more}"/>` : '');
    switch (block.type) {
      case 'heading':
        return this.heading(block);
      case 'paragraph':
        return paragraphXml(this.runs(block.runs), (style ? this.style(style) : '') + (marker ?? indent()));
      case 'code':
        return paragraphXml(textRun(block.text), this.style('Code') + indent(130));
      case 'quote':
        return this.blocks(block.blocks, { depth, style: 'Quote' });
      case 'list':
        return this.list(block, depth);
      case 'table':
        return this.textTable(block, depth);
      case 'facts': {
        const rows = block.rows.map(([label, runs], index) => [
          this.cell(textRun(label, inked(MUTED)), index < FACTS_KEPT ? '<w:keepNext/>' : ''),
          this.cell(this.runs(runs)),
        ]);
        return rows.length > 0 ? this.table(rows, [1, 4], false, depth) : '';
      }
      case 'chart':
        return this.chart(block);
      case 'image':
        return this.figure(block, this.width - (LIST_INDENT * depth) / 20, indent());
      case 'gap': {
        const frame = `<w:pBdr>${borders(ALL_SIDES, MUTED, { space: 10, line: 'dashed' })}</w:pBdr>`;
        return paragraphXml(textRun(block.text), `${this.style('Caption')}${frame}<w:ind w:left="220" w:right="220"/>`);
      }
      case 'contents':
        return this.contents(block);
      default:
        return '';
    }
  }

  private heading(block: BlockOf<'heading'>): string {
    const name = this.bookmarks.get(block);
    const [id, text] = [this.additions.number(), this.runs(plain(block.text))];
    return paragraphXml(
      name ? `<w:bookmarkStart w:id="${id}" w:name="${name}"/>${text}<w:bookmarkEnd w:id="${id}"/>` : text,
      this.style(`Heading${block.level}`) + (block.startsPage ? '<w:pageBreakBefore/>' : ''),
    );
  }

  private list({ start, items }: BlockOf<'list'>, depth: number): string {
    const marker = `<w:numPr>${setting('ilvl', depth)}${setting('numId', this.additions.list(start, depth))}</w:numPr>`;
    const inside: Place = { depth: depth + 1, style: 'ListParagraph' };
    return items
      .map((item) => {
        // Only a paragraph can carry the number.
        const [first, ...rest]: Block[] =
          item[0]?.type === 'paragraph' ? item : [{ type: 'paragraph', runs: [] }, ...item];
        return this.block(first as Block, { ...inside, marker }) + this.blocks(rest, inside);
      })
      .join('');
  }

  private cell(content: string, look = ''): string {
    return paragraphXml(content, this.style('TableText') + look);
  }

  private textTable({ header, rows, widths, rightAligned = [] }: BlockOf<'table'>, depth: number): string {
    const cells = (row: Run[][], look = ''): string[] =>
      row.map((runs, column) =>
        this.cell(this.runs(runs), look + (rightAligned.includes(column) ? setting('jc', 'right') : '')),
      );
    const all = [...(header ? [cells(header, '<w:keepNext/>')] : []), ...rows.map((row) => cells(row))];
    return all.length > 0 ? this.table(all, widths, header !== null, depth) : '';
  }

  private table(rows: string[][], shares: number[], hasHeader: boolean, depth: number, look = ''): string {
    const room = twips(this.width) - LIST_INDENT * depth;
    const total = shares.reduce((sum, share) => sum + share);
    const widths = shares.map((share) => Math.floor((room * share) / total));
    const body = rows.map((cells, index) => {
      const rules = hasHeader && index === 0 ? '<w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>' : '';
      const drawn = cells.map(
        (cell, column) => `<w:tc><w:tcPr><w:tcW w:w="${widths[column]}" w:type="dxa"/></w:tcPr>${cell}</w:tc>`,
      );
      return `<w:tr>${rules}${drawn.join('')}</w:tr>`;
    });
    const grid = widths.map((width) => `<w:gridCol w:w="${width}"/>`).join('');
    return `<w:tbl><w:tblPr>${setting('tblStyle', this.ids.ReportTable)}<w:tblW w:w="${room}" w:type="dxa"/><w:tblInd w:w="${LIST_INDENT * depth}" w:type="dxa"/>${look}<w:tblLayout w:type="fixed"/><w:tblLook w:val="${hasHeader ? '0620' : '0600'}" w:firstRow="${Number(hasHeader)}" w:noHBand="1" w:noVBand="1"/></w:tblPr><w:tblGrid>${grid}</w:tblGrid>${body.join('')}</w:tbl>${AFTER_TABLE}`;
  }

  /** A table whose bars are shaded paragraphs, so that it can be edited and read aloud. */
  private chart({ bars }: BlockOf<'chart'>): string {
    const most = Math.max(SHORTEST_AXIS, ...bars.map(({ value }) => value));
    const room = twips(this.width * 0.75) - 300;
    const rows = bars.map(({ label, value, color }, index) => {
      const kept = index < bars.length - 1 ? '<w:keepNext/>' : '';
      const bar = value > 0 ? `${shading(color)}<w:ind w:right="${Math.round(room * (1 - value / most))}"/>` : '';
      return [
        this.cell(textRun(label), kept),
        this.cell(textRun(String(value), '<w:b/>'), kept),
        this.cell('', kept + bar),
      ];
    });
    const noLines = `<w:tblBorders>${borders(['top', 'bottom', 'insideH'], '#FFFFFF', { line: 'nil' })}</w:tblBorders>`;
    return this.table(rows, [16, 9, 75], false, 0, noLines);
  }

  private figure({ image, caption, number }: BlockOf<'image'>, room: number, indent: string): string {
    const prepared = this.images.get(image);
    if (!prepared) return '';
    const picture = this.additions.picture(prepared, sizeOnPage(prepared, room), caption || `Figure ${number}`);
    const words =
      textRun('Figure ') + field('SEQ Figure \\* ARABIC', String(number)) + this.runs(plain(caption && `: ${caption}`));
    return paragraphXml(picture, this.style('Figure') + indent) + paragraphXml(words, this.style('Caption') + indent);
  }

  /**
   * Only the reader's program knows where its pages break, so it fills in their numbers. LibreOffice does so only
   * outside a TOC field, so that field is kept from it.
   */
  private contents({ title, startsPage }: BlockOf<'contents'>): string {
    const entries = [...this.bookmarks].map(([{ level, text }, name], index) => {
      const link = `<w:hyperlink w:anchor="${name}">${textRun(text)}<w:r><w:tab/></w:r>${field(`PAGEREF ${name} \\h`, '')}</w:hyperlink>`;
      const start = index === 0 ? forWordOnly(fieldStart('TOC \\o "1-2" \\h \\z \\u')) : '';
      return paragraphXml(
        start + link + (index === this.bookmarks.size - 1 ? forWordOnly(FIELD_END) : ''),
        this.style(level === 1 ? 'TOC1' : 'TOC2'),
      );
    });
    const heading = paragraphXml(textRun(title), this.style('TOCHeading') + (startsPage ? '<w:pageBreakBefore/>' : ''));
    return `<w:sdt><w:sdtPr><w:docPartObj>${setting('docPartGallery', 'Table of Contents')}<w:docPartUnique/></w:docPartObj></w:sdtPr><w:sdtContent>${heading}${entries.join('')}</w:sdtContent></w:sdt>`;
  }
}

import { CAPTION_LABELS, captionEnd, pictureOf, type Captioned } from '../captions';
import { sizeOnPage, type PreparedImages } from '../images';
import { plain, type Block, type BlockOf } from '../layout';
import { LIST_INDENT } from './additions';
import { THIN } from './package';
import { directionOf, runsXml, styled, type Pen } from './runs';
import { ALL_SIDES, borders, MUTED, spacing, type Style } from './styles';
import { AFTER_TABLE, chart, factsTable, matrix, textTable } from './tables';
import {
  bookmarked,
  field,
  FIELD_END,
  fieldStart,
  forWordOnly,
  KEEP_NEXT,
  paragraphXml,
  setting,
  shading,
  textRun,
  twips,
} from './xml';

/** Where a block stands: in how wide a text, in points, how many lists deep, and in which style its paragraphs are. */
interface Place {
  width: number;
  depth: number;
  style?: Style;
  /** The numbering that marks it, if it opens a list's item. */
  marker?: string;
}

const SHORT_CODE = 800;

const isListed = (block: Block): block is BlockOf<'heading'> => block.type === 'heading' && block.level < 3;

/** Writes blocks as WordprocessingML. */
export class BodyWriter {
  readonly bookmarks = new Map<BlockOf<'heading'>, string>();

  /** `all` are the document's blocks, in order, for its table of contents. */
  constructor(
    private readonly pen: Pen,
    private readonly images: PreparedImages,
    all: Block[],
  ) {
    for (const heading of all.filter(isListed))
      this.bookmarks.set(heading, heading.anchor ? `_${heading.anchor}` : `_Toc${pen.additions.number()}`);
  }

  style(style: Style): string {
    return styled(this.pen, style);
  }

  write(blocks: Block[], width: number): string {
    return this.blocks(
      blocks.filter(({ type }) => !['part', 'record', 'slot'].includes(type)),
      { width, depth: 0 },
    );
  }

  private blocks(blocks: Block[], place: Place): string {
    const drawn = blocks.map((block, index) => {
      const xml = this.block(block, place);
      // Before a heading the gap is not needed, and could spill onto a page of its own.
      return blocks[index + 1]?.type === 'heading' && xml.endsWith(AFTER_TABLE)
        ? xml.slice(0, -AFTER_TABLE.length)
        : xml;
    });
    return drawn.join('');
  }

  private block(block: Block, place: Place): string {
    const { pen } = this;
    const { width, depth, style, marker } = place;
    const indent = (more = 0): string => (depth > 0 ? `<w:ind w:left="${LIST_INDENT * depth + more}"/>` : '');
    const room = { width: width - (LIST_INDENT * depth) / 20, indent: (LIST_INDENT * depth) / 20 };
    const captionAbove = (captioned: Captioned): string =>
      captioned.number
        ? paragraphXml(
            this.caption(captioned),
            this.style('Caption') + KEEP_NEXT + spacing(8, 5) + indent() + setting('jc', 'left'),
          )
        : '';
    switch (block.type) {
      case 'heading':
        return this.heading(block);
      case 'paragraph': {
        const look =
          (style ? this.style(style) : '') +
          (block.leadsIn ? KEEP_NEXT : '') +
          (marker ?? '') +
          directionOf(block.runs) +
          (marker ? '' : indent());
        return paragraphXml(runsXml(pen, block.runs), look);
      }
      case 'code': {
        const pieces = [block.text].flat();
        const text = pieces
          .map((piece, index) => piece && textRun(piece, index % 2 ? shading('#FFE27A') : ''))
          .join('');
        return (
          captionAbove(block) +
          paragraphXml(
            text,
            this.style('Code') + (pieces.join('').length < SHORT_CODE ? '<w:keepLines/>' : '') + indent(130),
          )
        );
      }
      case 'quote':
        return this.blocks(block.blocks, { width, depth, style: 'Quote' });
      case 'list':
        return this.list(block, place);
      case 'table':
        return captionAbove(block) + textTable(pen, block, room);
      case 'facts':
        return factsTable(pen, block, room);
      case 'chart':
        return chart(pen, block, room);
      case 'matrix':
        return matrix(pen, block, room);
      case 'image':
        return this.figure(block, room.width, indent());
      case 'pageBreak':
        return paragraphXml('', `${KEEP_NEXT}<w:pageBreakBefore/>${THIN}`);
      case 'gap': {
        const frame = `<w:pBdr>${borders(ALL_SIDES, MUTED, { space: 10, line: 'dashed' })}</w:pBdr>`;
        return paragraphXml(textRun(block.text), `${this.style('Caption')}${frame}<w:ind w:left="220" w:right="220"/>`);
      }
      case 'contents':
        return this.contents(block, width);
      default:
        return '';
    }
  }

  private heading(block: BlockOf<'heading'>): string {
    const { additions, theme } = this.pen;
    const name = this.bookmarks.get(block);
    const banner = theme.style === 'bold' ? block.tone?.ink : undefined;
    const text = runsXml(this.pen, plain(block.text), { ink: banner && '#FFFFFF' });
    const look = [
      this.style(`Heading${block.level}`),
      block.startsPage && '<w:pageBreakBefore/>',
      block.number && `<w:numPr>${setting('ilvl', block.level - 1)}${setting('numId', additions.headings)}</w:numPr>`,
      banner && `<w:pBdr>${borders(ALL_SIDES, banner, { space: 7 })}</w:pBdr>${shading(banner)}`,
      directionOf([block]),
      banner && `${spacing(22, 0)}<w:ind w:left="150" w:right="150"/>`,
    ];
    return paragraphXml(name ? bookmarked(additions.number(), name, text) : text, look.filter(Boolean).join(''));
  }

  private list({ start, items }: BlockOf<'list'>, { width, depth }: Place): string {
    const marker = `<w:numPr>${setting('ilvl', depth)}${setting('numId', this.pen.additions.list(start, depth))}</w:numPr>`;
    const inside: Place = { width, depth: depth + 1, style: 'ListParagraph' };
    return items
      .map((item) => {
        // Only a paragraph can carry the number.
        const [first, ...rest]: Block[] =
          item[0]?.type === 'paragraph' ? item : [{ type: 'paragraph', runs: [] }, ...item];
        return this.block(first as Block, { ...inside, marker }) + this.blocks(rest, inside);
      })
      .join('');
  }

  private caption(block: Captioned): string {
    const label = CAPTION_LABELS[block.type];
    // A further slice repeats the number.
    const count = block.type === 'image' && block.slice?.[0] ? '\\c' : '\\* ARABIC';
    return (
      textRun(`${label} `) +
      field(`SEQ ${label} ${count}`, String(block.number)) +
      runsXml(this.pen, plain(captionEnd(block)))
    );
  }

  private figure(block: BlockOf<'image'>, room: number, indent: string): string {
    const { additions } = this.pen;
    const prepared = pictureOf(block, this.images);
    if (!prepared) return '';
    const picture = additions.picture(
      prepared,
      sizeOnPage(prepared, room, block.percent),
      block.caption || `Figure ${block.number}`,
    );
    return (
      paragraphXml(
        block.anchor ? bookmarked(additions.number(), `_${block.anchor}`, picture) : picture,
        this.style('Figure') + indent,
      ) + paragraphXml(this.caption(block), this.style('Caption') + indent)
    );
  }

  /**
   * Only the reader's program knows where its pages break, so it fills in their numbers. LibreOffice does so only
   * outside a TOC field, so that field is kept from it.
   */
  private contents({ title, startsPage }: BlockOf<'contents'>, width: number): string {
    const edge = `<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="${twips(width)}"/></w:tabs>`;
    const entries = [...this.bookmarks].map(([{ level, text, number }, name], index) => {
      const link = `<w:hyperlink w:anchor="${name}">${textRun(number ? `${number}\u00a0 ${text}` : text)}<w:r><w:tab/></w:r>${field(`PAGEREF ${name} \\h`, '')}</w:hyperlink>`;
      const start = index === 0 ? forWordOnly(fieldStart('TOC \\o "1-2" \\h \\z \\u')) : '';
      return paragraphXml(
        start + link + (index === this.bookmarks.size - 1 ? forWordOnly(FIELD_END) : ''),
        this.style(level === 1 ? 'TOC1' : 'TOC2') + edge,
      );
    });
    const heading = paragraphXml(textRun(title), this.style('TOCHeading') + (startsPage ? '<w:pageBreakBefore/>' : ''));
    return `<w:sdt><w:sdtPr><w:docPartObj>${setting('docPartGallery', 'Table of Contents')}<w:docPartUnique/></w:docPartObj></w:sdtPr><w:sdtContent>${heading}${entries.join('')}</w:sdtContent></w:sdt>`;
  }
}

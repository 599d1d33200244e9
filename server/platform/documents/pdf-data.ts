import { sizeOnPage, type PreparedImages } from './images';
import { SHORTEST_AXIS, textWidthOf, type Block, type Layout, type Run } from './layout';

// The layout as `document.typ` reads it. Lines are fitted here, since doing so in Typst takes minutes on a long field.

/** In points. */
const CODE_CHARACTER = 5.04;
const CODE_PADDING = 16;
const WIDE_CHARACTER = 7.5;
const INDENT = 24;
const CELL_PADDING = 12;
const LONGEST_WORD = 32;
/** Facts with fewer characters are sure to fit on a page, so they need never be split. */
const SHORT_FACTS = 500;
const LONGEST_LINK = 4000;

const wordSplitters = new Map<number, RegExp>();

/** Typst lets a long word run off the page, so text with one goes in pieces between which a line may break. */
function breakable(text: string, room: number): string | string[] {
  const longest = Math.max(2, Math.min(LONGEST_WORD, Math.floor(room / WIDE_CHARACTER)));
  const splitter = wordSplitters.get(longest) ?? new RegExp(`(\\S{${longest}})(?=[^\\s\\p{M}\\u200d])`, 'u');
  wordSplitters.set(longest, splitter);
  const spaced = text.replaceAll('\t', '    ');
  const pieces = spaced.split(splitter).filter(Boolean);
  return pieces.length > 1 ? pieces : spaced;
}

/** Breaks after a space where that fills half of the line or more, and otherwise at the line's end. */
function wrappedCode(text: string, room: number): string {
  const width = Math.max(8, Math.floor((room - CODE_PADDING) / CODE_CHARACTER));
  const pieces = new RegExp(`.{1,${width}}$|.{${Math.floor(width / 2)},${width - 1}} |.{${width}}`, 'gsu');
  return text
    .replaceAll('\t', '    ')
    .split(/\r\n|\n|\r/)
    .flatMap((line) => line.match(pieces) ?? [''])
    .join('\n');
}

/** Plain text stays a bare string, which costs Typst the least. */
function fitRuns(runs: Run[], room: number): unknown[] {
  return runs.map(({ text, link, ...look }) => {
    const pieces = breakable(text, room);
    const more = { ...look, ...(link && link.length < LONGEST_LINK && { link }) };
    return Object.keys(more).length === 0 ? pieces : { ...more, text: pieces };
  });
}

function fitBlock(block: Block, images: PreparedImages, room: number): object {
  const nested = (blocks: Block[]): object[] => blocks.map((inner) => fitBlock(inner, images, room - INDENT));
  switch (block.type) {
    case 'heading':
      return { ...block, text: breakable(block.text, room / 2) };
    case 'gap':
      return { ...block, text: breakable(block.text, room) };
    case 'paragraph':
      return { ...block, runs: fitRuns(block.runs, room) };
    case 'code':
      return { ...block, text: wrappedCode(block.text, room) };
    case 'quote':
      return { ...block, blocks: nested(block.blocks) };
    case 'list':
      return { ...block, items: block.items.map(nested) };
    case 'facts':
      return {
        ...block,
        isShort: block.rows.flatMap(([, runs]) => runs).reduce((sum, { text }) => sum + text.length, 0) < SHORT_FACTS,
        rows: block.rows.map(([label, runs]) => [label, fitRuns(runs, room * 0.75)]),
      };
    case 'table': {
      const total = block.widths.reduce((sum, share) => sum + share);
      const fitRow = (cells: Run[][]): unknown[] =>
        cells.map((runs, column) => fitRuns(runs, (room * (block.widths[column] ?? 0)) / total - CELL_PADDING / 2));
      return { ...block, header: block.header && fitRow(block.header), rows: block.rows.map(fitRow) };
    }
    case 'image': {
      const image = images.get(block.image);
      const caption = `Figure ${block.number}${block.caption && `: ${block.caption}`}`;
      return {
        ...block,
        ...(image && sizeOnPage(image, room)),
        alt: block.caption || caption,
        caption: breakable(caption, room),
      };
    }
    case 'chart':
      return { ...block, most: Math.max(SHORTEST_AXIS, ...block.bars.map(({ value }) => value)) };
    default:
      return block;
  }
}

export function pdfData(layout: Layout, images: PreparedImages): object {
  const room = textWidthOf(layout);
  const logo = images.get('logo');
  const { title, subtitle, author, footer, header, facts } = layout;
  return {
    ...{ color: layout.color, isDraft: layout.isDraft, cover: layout.cover ?? null },
    paper: layout.paper === 'letter' ? 'us-letter' : 'a4',
    metadata: { title: `${title}, ${subtitle}`, author },
    title: breakable(title, room / 3),
    titleSize: title.length + subtitle.length > 120 ? 18 : 28,
    subtitle: breakable(subtitle, room / 2),
    author: breakable(author, room / 2),
    footer: breakable(footer, room / 2),
    header: header?.map((text) => breakable(text, room / 3)) ?? null,
    facts: facts.map(([label, value]) => [label, breakable(value, room * 0.75)]),
    logoWidth: logo ? Math.min((32 * logo.width) / logo.height, 240) : null,
    blocks: layout.blocks.map((block) => fitBlock(block, images, room)),
  };
}

import { language, t } from '@contract/i18n';
import { CAPTION_LABELS, captionEnd, pageWords, pictureOf, type Captioned } from './captions';
import { CELL_PADDING, columnWidths, rowsKeptTogether, widthOfText } from './columns';
import { sizeOnPage, topMarginUnder, type PreparedImages } from './images';
import {
  isRightToLeft,
  PAPER_SIZES,
  runsIn,
  SHORTEST_AXIS,
  textWidthOf,
  type Block,
  type Layout,
  type Run,
} from './layout';
import { addressOf } from './links';

// The layout as `document.typ` reads it. Lines are fitted here, since doing so in Typst takes minutes on a long field.

/** In points. */
const CODE_CHARACTER = 5.04;
const CODE_PADDING = 16;
const WIDE_CHARACTER = 7.5;
const INDENT = 24;
const LONGEST_WORD = 32;
/** Facts with fewer characters are sure to fit on a page, so they need never be split. */
const SHORT_FACTS = 500;
const SHORT_CODE_LINES = 14;
const SHORT_MATRIX_RUNS = 200;
const FACT_LABEL_ROOM = 92;
const NOTE_ROOM = 400;

const wordSplitters = new Map<number, RegExp>();

/** Typst lets a long word run off the page, so text with one goes in pieces between which a line may break. */
function breakable(text: string, room: number, look?: Omit<Run, 'text'>): string | string[] {
  const longest = Math.max(2, Math.min(LONGEST_WORD, Math.floor(room / WIDE_CHARACTER)));
  const splitter = wordSplitters.get(longest) ?? new RegExp(`(\\S{${longest}})(?=[^\\s\\p{M}\\u200d])`, 'u');
  wordSplitters.set(longest, splitter);
  const spaced = text.replaceAll('\t', '    ');
  const pieces = [''];
  for (const word of spaced.length > longest ? spaced.split(/(?<=\s)(?=\S)/) : []) {
    const fits = word.length <= longest || (word.length <= 2 * LONGEST_WORD && widthOfText(word.trim(), look) <= room);
    const [first = '', ...rest] = fits ? [word] : word.split(splitter).filter(Boolean);
    pieces.push(`${pieces.pop()}${first}`, ...rest);
  }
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

/** Wraps the pieces as the one text that they are, and cuts it again at the same characters. */
function wrappedPieces(pieces: string[], room: number): string[] {
  const evened = pieces.map((piece) => piece.replaceAll('\t', '    ').replace(/\r\n?/g, '\n'));
  const wrapped = wrappedCode(evened.join(''), room);
  let end = 0;
  return evened.map((piece) => {
    const start = end;
    for (let at = 0; at < piece.length; at += 1) end += wrapped[end] === piece[at] ? 1 : 2;
    return wrapped.slice(start, end);
  });
}

/** Plain text stays a bare string, which costs Typst the least. */
function fitRuns(runs: Run[], room: number): unknown[] {
  return runs.map(({ text, link, note, ...look }) => {
    const pieces = breakable(text, room, look);
    const address = link && addressOf(link);
    const more = { ...look, ...(address && { link: address }), ...(note && { note: fitRuns(note, NOTE_ROOM) }) };
    return Object.keys(more).length === 0 ? pieces : { ...more, text: pieces };
  });
}

function fitLine(runs: Run[], room: number): unknown {
  return isRightToLeft(runs) ? { rtl: fitRuns(runs, room) } : fitRuns(runs, room);
}

const captionOf = (block: Captioned, room: number): string | string[] | null =>
  block.number ? breakable(`${CAPTION_LABELS[block.type]} ${block.number}${captionEnd(block)}`, room) : null;

function fitBlock(block: Block, images: PreparedImages, room: number): object {
  const nested = (blocks: Block[]): object[] => blocks.map((inner) => fitBlock(inner, images, room - INDENT));
  switch (block.type) {
    case 'heading':
      return { ...block, target: undefined, text: breakable(block.text, room / 2), isRtl: isRightToLeft([block]) };
    case 'gap':
      return { ...block, text: breakable(block.text, room) };
    case 'paragraph':
      return { ...block, runs: fitLine(block.runs, room) };
    case 'code': {
      const text = Array.isArray(block.text) ? wrappedPieces(block.text, room) : wrappedCode(block.text, room);
      const isShort = [text].flat().join('').split('\n').length <= SHORT_CODE_LINES;
      return { ...block, text, isShort, caption: captionOf(block, room) };
    }
    case 'quote':
      return { ...block, blocks: nested(block.blocks) };
    case 'list':
      return { ...block, items: block.items.map(nested), isRtl: isRightToLeft(block.items[0]?.flatMap(runsIn) ?? []) };
    case 'facts':
      return {
        ...block,
        isShort: block.rows.flatMap(([, runs]) => runs).reduce((sum, { text }) => sum + text.length, 0) < SHORT_FACTS,
        rows: block.rows.map(([label, runs]) => [breakable(label, FACT_LABEL_ROOM), fitLine(runs, room * 0.7)]),
      };
    case 'table': {
      const widths = columnWidths(block, room);
      const fitRow = (cells: Run[][]): unknown[] =>
        cells.map((runs, column) => fitLine(runs, (widths[column] ?? 0) - CELL_PADDING));
      const [header, rows] = [block.header && fitRow(block.header), block.rows.map(fitRow)];
      return { ...block, widths, header, rows, kept: rowsKeptTogether(block), caption: captionOf(block, room) };
    }
    case 'matrix': {
      const cellRoom = (room * 0.8) / block.columns.length - CELL_PADDING;
      const rows = block.rows.map(({ label, cells }) => ({
        label,
        cells: cells.map(({ color, runs }) => ({ color, runs: fitRuns(runs, cellRoom) })),
      }));
      return { ...block, rows, isShort: runsIn(block).length < SHORT_MATRIX_RUNS };
    }
    case 'image': {
      const image = pictureOf(block, images);
      return {
        ...block,
        ...(image && sizeOnPage(image, room, block.percent)),
        image: block.slice ? `${block.image}-${block.slice[0]}` : block.image,
        alt: block.caption || t('Figure {number}', { number: block.number }),
        caption: captionOf(block, room),
      };
    }
    case 'chart':
      return { ...block, most: Math.max(SHORTEST_AXIS, ...block.bars.map(({ value }) => value)) };
    default:
      return block;
  }
}

export function pdfData(layout: Layout, images: PreparedImages): Record<string, unknown> {
  const room = textWidthOf(layout);
  const [logo, artwork, letterhead] = ['logo', 'cover', 'letterhead'].map((key) => images.get(key));
  const { title, subtitle, author, footer, header, facts, style = 'classic', fonts, paper = 'a4' } = layout;
  const ownFont = style === 'formal' ? 'Source Serif 4' : 'Noto Sans';
  return {
    ...{ style, color: layout.color, isDraft: layout.isDraft, cover: layout.cover ?? null },
    language: language().split('-'),
    words: { draft: t('DRAFT'), page: pageWords() },
    paper: paper === 'letter' ? 'us-letter' : 'a4',
    fonts: { body: fonts?.body || ownFont, heading: fonts?.heading || fonts?.body || ownFont },
    metadata: { title: `${title}, ${subtitle}`, author },
    title: breakable(title, room / 4),
    titleSize: title.length + subtitle.length > 120 ? 18 : 28,
    subtitle: breakable(subtitle, room / 2),
    author: breakable(author, room / 2),
    footer: breakable(footer, room / 2),
    header: header?.map((text) => breakable(text, room / 3)) ?? null,
    facts: facts.map(([label, value]) => [label, breakable(value, room * 0.7)]),
    logoWidth: logo ? Math.min((32 * logo.width) / logo.height, 240) : null,
    artwork: artwork ? (artwork.height > artwork.width ? 'page' : 'top') : null,
    hasLetterhead: letterhead !== undefined,
    topMargin: topMarginUnder(letterhead, PAPER_SIZES[paper].width),
    blocks: layout.blocks.flatMap((block) =>
      ['part', 'record', 'slot'].includes(block.type) ? [] : fitBlock(block, images, room),
    ),
  };
}

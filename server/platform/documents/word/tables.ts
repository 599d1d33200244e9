import { columnWidths, rowsKeptTogether } from '../columns';
import { plain, SHORTEST_AXIS, type BlockOf, type Run } from '../layout';
import { directionOf, runsXml, styled, type Pen } from './runs';
import { borders, inked, MUTED, sized, spacing, WASH } from './styles';
import { CENTERED, KEEP_NEXT, paragraphXml, setting, shading, textRun, twips } from './xml';

/** In points. */
export interface Room {
  width: number;
  indent: number;
}

interface Cell {
  xml: string;
  /** Its properties after the width. */
  look?: string;
}

const WHITE = '#FFFFFF';
/** A reader who lacks the font gets another, which can be this much wider. */
const READERS_FONT = 1.17;
/** So many rows stay on the page of the heading above them. */
const FACTS_KEPT = 12;
/** A row with fewer characters is never split over two pages. */
const SHORT_ROW = 3000;
/** Word joins two tables that touch, and leaves no room under one. */
export const AFTER_TABLE = paragraphXml('', '<w:spacing w:before="0" w:after="0" w:line="160" w:lineRule="exact"/>');

const line = (pen: Pen, content: string, look = ''): string => paragraphXml(content, styled(pen, 'TableText') + look);
const everyLine = (drawn: Parameters<typeof borders>[2]): string =>
  `<w:tblBorders>${borders(['top', 'left', 'bottom', 'right', 'insideH', 'insideV'], WHITE, drawn)}</w:tblBorders>`;

function table(pen: Pen, rows: Cell[][], shares: number[], room: Room, { hasHeader = false, look = '' } = {}): string {
  if (rows.length === 0) return '';
  const total = shares.reduce((sum, share) => sum + share);
  const widths = shares.map((share) => Math.floor((twips(room.width) * share) / total));
  const body = rows.map((cells, index) => {
    const drawn = cells
      .map(
        (cell, column) =>
          `<w:tc><w:tcPr><w:tcW w:w="${widths[column]}" w:type="dxa"/>${cell.look ?? ''}</w:tcPr>${cell.xml}</w:tc>`,
      )
      .join('');
    const rules =
      hasHeader && index === 0 ? '<w:cantSplit/><w:tblHeader/>' : drawn.length < SHORT_ROW ? '<w:cantSplit/>' : '';
    return `<w:tr>${rules && `<w:trPr>${rules}</w:trPr>`}${drawn}</w:tr>`;
  });
  const grid = widths.map((width) => `<w:gridCol w:w="${width}"/>`).join('');
  return `<w:tbl><w:tblPr>${setting('tblStyle', pen.ids.ReportTable)}<w:tblW w:w="${twips(room.width)}" w:type="dxa"/><w:tblInd w:w="${twips(room.indent)}" w:type="dxa"/>${look}<w:tblLayout w:type="fixed"/><w:tblLook w:val="${hasHeader ? '0620' : '0600'}" w:firstRow="${Number(hasHeader)}" w:noHBand="1" w:noVBand="1"/></w:tblPr><w:tblGrid>${grid}</w:tblGrid>${body.join('')}</w:tbl>${AFTER_TABLE}`;
}

export function textTable(pen: Pen, block: BlockOf<'table'>, room: Room): string {
  const { header, rows, rightAligned = [] } = block;
  const isBold = pen.theme.style === 'bold';
  const cells = (row: Run[][], isKept: boolean, ink?: string, fill?: string): Cell[] =>
    row.map((runs, column) => ({
      xml: line(
        pen,
        runsXml(pen, runs, { ink }),
        (isKept ? KEEP_NEXT : '') + directionOf(runs) + (rightAligned.includes(column) ? setting('jc', 'right') : ''),
      ),
      look: fill && shading(fill),
    }));
  const firstKept = rows.length - rowsKeptTogether(block);
  const all = [
    ...(header ? [cells(header, true, isBold ? WHITE : undefined)] : []),
    ...rows.map((row, index) =>
      cells(row, index >= firstKept && index < rows.length - 1, undefined, isBold && index % 2 ? WASH : undefined),
    ),
  ];
  return table(pen, all, columnWidths(block, room.width, READERS_FONT), room, { hasHeader: header !== null });
}

export function factsTable(pen: Pen, { rows, tone }: BlockOf<'facts'>, room: Room): string {
  const look = pen.theme.style === 'bold' ? shading(tone?.tint ?? WASH) : '';
  const cells = rows.map(([label, runs], index) => [
    {
      look,
      xml: line(
        pen,
        runsXml(pen, plain(label), { ink: MUTED }),
        index < Math.min(FACTS_KEPT, rows.length - 1) ? KEEP_NEXT : '',
      ),
    },
    { look, xml: line(pen, runsXml(pen, runs), directionOf(runs)) },
  ]);
  return table(pen, cells, [1, 3.5], room, { look: look && everyLine({ line: 'nil' }) });
}

/** A table of shaded cells or paragraphs, so that it can be edited and read aloud. */
export function chart(pen: Pen, { bars }: BlockOf<'chart'>, room: Room): string {
  if (pen.theme.style === 'bold') {
    const tiles = bars.map(({ label, value, color }) => {
      const ink = inked(value > 0 ? WHITE : MUTED);
      const number = line(pen, textRun(String(value), `<w:b/>${ink}${sized(24)}`), spacing(8, 0) + CENTERED);
      return {
        look: shading(value > 0 ? color : WASH),
        xml: number + line(pen, textRun(label, ink), spacing(0, 10) + CENTERED),
      };
    });
    return table(
      pen,
      [tiles],
      tiles.map(() => 1),
      room,
      { look: everyLine({ eighths: 36 }) },
    );
  }
  const most = Math.max(SHORTEST_AXIS, ...bars.map(({ value }) => value));
  const length = twips(room.width * 0.71) - 300;
  const rows = bars.map(({ label, value, color }, index) => {
    const kept = index < bars.length - 1 ? KEEP_NEXT : '';
    const bar = value > 0 ? `${shading(color)}<w:ind w:right="${Math.round(length * (1 - value / most))}"/>` : '';
    return [
      line(pen, textRun(label), kept),
      line(pen, textRun(String(value), '<w:b/>'), kept),
      line(pen, '', kept + bar),
    ].map((xml) => ({ xml }));
  });
  return table(pen, rows, [20, 9, 71], room, { look: everyLine({ line: 'nil' }) });
}

export function matrix(pen: Pen, { axes, columns, rows }: BlockOf<'matrix'>, room: Room): string {
  const middle = setting('vAlign', 'center');
  const label = (text: string, letters: string, look = KEEP_NEXT + CENTERED): Cell => ({
    xml: line(pen, textRun(text, letters), look),
    look: middle,
  });
  const right = KEEP_NEXT + setting('jc', 'right');
  const span = setting('gridSpan', columns.length);
  const grid = rows.map((row) => [
    label(row.label, inked(MUTED), right),
    ...row.cells.map(({ color, runs }) => ({
      look: shading(color) + middle,
      xml: line(
        pen,
        runsXml(
          pen,
          runs.map((run) => ({ ...run, bold: true })),
        ),
        KEEP_NEXT + spacing(14, 14) + CENTERED,
      ),
    })),
  ]);
  const all = [
    [label(axes[0], '<w:b/>', right), { ...label('', ''), look: span }],
    ...grid,
    [label('', ''), ...columns.map((column) => label(column, inked(MUTED)))],
    [label('', '', ''), { ...label(axes[1], '<w:b/>', CENTERED), look: span }],
  ];
  return table(pen, all, [columns.length / 5, ...columns.map(() => 1)], room, { look: everyLine({ eighths: 16 }) });
}

import { posix } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { format, isDateFormat } from 'numfmt';
import { SaxesParser } from 'saxes';
import { t } from '@contract/i18n';
import { LIMITS, MEGABYTE } from '@contract/limits';
import { storable } from '@contract/text';
import { UnreadableFile } from '../unreadable';
import type { SheetRow } from './tasks';

// The libraries that read workbooks either drop a cell's format, so that 00042 becomes 42, or fill in every cell up to
// the farthest one.

export const MOST_COLUMNS = 702;
const DAYS_FROM_1900_TO_1904 = 1462;

type Attributes = Record<string, string | undefined>;
interface Handlers {
  open?(name: string, attributes: Attributes): void;
  close?(name: string, text: string): void;
}

const local = (name: string): string => name.slice(name.indexOf(':') + 1);

function scan(part: Uint8Array | undefined, { open, close }: Handlers): void {
  if (!part) return;
  const parser = new SaxesParser();
  let text = '';
  parser.on('opentag', ({ name, attributes }) => {
    text = '';
    open?.(local(name), attributes);
  });
  parser.on('text', (piece) => (text += piece));
  parser.on('cdata', (piece) => (text += piece));
  parser.on('closetag', ({ name }) => close?.(local(name), text));
  parser.write(strFromU8(part)).close();
}

function elementsOf(part: Uint8Array | undefined, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  scan(part, { open: (name, attributes) => name === wanted && found.push(attributes) });
  return found;
}

const unescaped = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_all, code: string) => String.fromCharCode(parseInt(code, 16)));

function sharedStrings(part: Uint8Array | undefined): string[] {
  const strings: string[] = [];
  let [current, isPhonetic] = ['', false];
  scan(part, {
    open: (name) => (isPhonetic ||= name === 'rPh'),
    close(name, text) {
      if (name === 't' && !isPhonetic) current += text;
      if (name === 'rPh') isPhonetic = false;
      if (name !== 'si') return;
      strings.push(unescaped(current));
      current = '';
    },
  });
  return strings;
}

const isBuiltInDate = (id: number): boolean =>
  (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);

/** For each style: how it shows a number, where that is more than rounding or grouping it. */
function numberStyles(part: Uint8Array | undefined, is1904: boolean): ((value: number) => string)[] {
  const codes = new Map(elementsOf(part, 'numFmt').map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  const used: string[] = [];
  let isInCells = false;
  scan(part, {
    open: (name, { numFmtId = '0' }) =>
      name === 'cellXfs' ? (isInCells = true) : isInCells && name === 'xf' && used.push(numFmtId),
    close: (name) => (isInCells &&= name !== 'cellXfs'),
  });
  return used.map((id) => {
    const code = codes.get(id);
    if (code ? isDateFormat(code) : isBuiltInDate(Number(id)))
      return (value) =>
        format('yyyy-mm-dd hh:mm:ss', value + (is1904 ? DAYS_FROM_1900_TO_1904 : 0)).replace(' 00:00:00', '');
    const isCode = code !== undefined && /00/.test(code) && !/[.,%#]/.test(code.replace(/"[^"]*"|\\./g, ''));
    return (value) => (isCode ? format(code, value, { throws: false }) : String(Number(value.toPrecision(15))));
  });
}

const columnOf = (reference: string): number =>
  [...reference.replace(/\d/g, '')].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;

function rowsOf(part: Uint8Array | undefined, strings: string[], styles: ((value: number) => string)[]): SheetRow[] {
  const rows: SheetRow[] = [];
  let [row, cell, column, value]: [SheetRow, Attributes, number, string] = [{ number: 0, cells: [] }, {}, -1, ''];
  function shown(): string {
    if (cell.t === 's') return strings[Number(value)] ?? '';
    if (cell.t === 'b') return String(value === '1');
    return (cell.t ?? 'n') === 'n' && value ? (styles[Number(cell.s ?? 0)] ?? String)(Number(value)) : unescaped(value);
  }
  scan(part, {
    open(name, attributes) {
      if (name === 'row')
        [row, column] = [
          { number: Number(/^\d{1,9}$/.test(attributes.r ?? '') ? attributes.r : row.number + 1), cells: [] },
          -1,
        ];
      if (name === 'c') [cell, value, column] = [attributes, '', attributes.r ? columnOf(attributes.r) : column + 1];
    },
    close(name, text) {
      if (name === 'v' || name === 't') value += text;
      // No table is that wide, so what lies beyond is a stray.
      if (name === 'c' && value && column < MOST_COLUMNS) row.cells[column] = shown();
      if (name === 'row' && row.cells.length > 0) rows.push(row);
    },
  });
  return rows;
}

/** Each sheet's rows that hold anything, with the cells as they show. `cells` may have holes. */
export function readXlsx(bytes: Buffer): { name: string; rows: SheetRow[] }[] {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      size += originalSize;
      if (size <= LIMITS.unpackedSheetBytes) return true;
      throw new UnreadableFile(
        t('This workbook unpacks to more than {unpackedSheetBytes} MB.', {
          unpackedSheetBytes: LIMITS.unpackedSheetBytes / MEGABYTE,
        }),
      );
    },
  });
  const workbook = parts['xl/workbook.xml'];
  if (!workbook) throw new Error(t('It has no workbook.'));
  const links = elementsOf(parts['xl/_rels/workbook.xml.rels'], 'Relationship');
  const linked = (isIt: (link: Attributes) => unknown): Uint8Array | undefined =>
    parts[posix.resolve('/xl', links.find(isIt)?.Target ?? '').slice(1)];
  const strings = sharedStrings(linked(({ Type }) => Type?.endsWith('/sharedStrings')));
  const is1904 = ['1', 'true'].includes(elementsOf(workbook, 'workbookPr')[0]?.date1904 ?? '');
  const styles = numberStyles(
    linked(({ Type }) => Type?.endsWith('/styles')),
    is1904,
  );
  const unread = new Set<Uint8Array>(Object.values(parts));
  return elementsOf(workbook, 'sheet').flatMap((sheet) => {
    const id = Object.entries(sheet).find(([name]) => name.endsWith(':id'))?.[1];
    const part = linked(({ Id }) => Id === id);
    // A small file could name one large part a thousand times.
    return part && unread.delete(part) ? { name: storable(sheet.name ?? ''), rows: rowsOf(part, strings, styles) } : [];
  });
}

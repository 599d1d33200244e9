import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { csvLine } from '@server/platform/spreadsheets/csv';
import { chooseSheet, matchColumns } from '@server/platform/spreadsheets/matching';
import { readWorkbook } from '@server/platform/spreadsheets/read';

const FIELDS = [
  { name: 'name', label: 'Name', aliases: ['Company', 'Client'], required: true },
  { name: 'address', label: 'Address' },
];
const ROWS = [
  ['Éclair’s €uro', '1 Main St, Lyon'],
  ['The "Big" One', '2 High St'],
];
const CLEAN = 'Name,Address\nÉclair’s €uro,"1 Main St, Lyon"\n"The ""Big"" One",2 High St\n';
const SEMICOLONS = 'NAME ; address\r\nÉclair’s €uro;1 Main St, Lyon\r\nThe "Big" One;2 High St\r\n';
const read = (content: string | Uint8Array): Promise<any> =>
  readWorkbook(Buffer.from(content as string), ['Name', 'Company', 'Client', 'Address']);

test.each<[string, string | Uint8Array]>([
  ['clean', CLEAN],
  ['semicolons, and headers in another case', SEMICOLONS],
  ['tabs', SEMICOLONS.replaceAll(';', '\t')],
  ['a byte order mark', `\ufeff${CLEAN}`],
  ['Windows-1252', Buffer.from(SEMICOLONS.replace('’', '\x92').replace('€', '\x80'), 'latin1')],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['a declared separator', `sep=;\n${SEMICOLONS}`],
  ['a title and empty rows', `Our clients, east, 2026\n\n;\n${SEMICOLONS.replaceAll('\r\n', '\r\n;\r\n\r\n')}`],
  ['a title that is a known header', `Client\n${CLEAN}`],
  ['carriage returns alone', CLEAN.replaceAll('\n', '\r')],
  ['decomposed accents', CLEAN.normalize('NFD')],
  ['a workbook', await writeXlsxFile([['Clients'], [], ['name', 'ADDRESS'], ROWS[0]!, [], ROWS[1]!]).toBuffer()],
])('a file reads the same with %s', async (_name, content) => {
  const [{ header, rows }] = (await read(content)).sheets;
  expect(matchColumns(FIELDS, header, undefined)).toEqual({ mapping: { name: 0, address: 1 }, problems: [] });
  expect(rows.map(({ cells }: any) => cells)).toEqual(ROWS);
});

test('what an export guarded reads back as it was', async () => {
  const cells = ['=1+1', '+1 202 555', "'=quoted", "'plain"];
  expect((await read(csvLine(['Name', 'b', 'c', 'd']) + csvLine(cells))).sheets[0].rows[0].cells).toEqual(cells);
});

test.each<[string | Uint8Array, string]>([
  ['', 'no rows below a header'],
  ['Name,Address\nOne,Here\n"Two,There\nThree,Far', 'quotation mark in row 3'],
  [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'old Excel file'],
  [Buffer.from('89504e470d0a1a0a0000000d', 'hex'), 'not a CSV or XLSX file'],
  [zipSync({ 'notes.xml': strToU8('<a/>') }), 'not an XLSX workbook'],
  [`Name\n${'a\n'.repeat(10_001)}`, 'at most 10,000 rows'],
])('a file that cannot be read says why (%#)', async (content, reason) => {
  expect((await read(content)).error).toContain(reason);
});

test('a stray cell far away costs no more than itself', async () => {
  const parts = unzipSync(await writeXlsxFile([['Name'], ['One']]).toBuffer());
  const stray = '<row r="1048576"><c r="ZZ1048576"><v>1</v></c></row></sheetData>';
  const path = 'xl/worksheets/sheet1.xml';
  const { sheets } = await read(
    zipSync({ ...parts, [path]: strToU8(strFromU8(parts[path]!).replace('</sheetData>', stray)) }),
  );
  expect(sheets[0].rows[0].cells[0]).toBe('One');
  expect(sheets[0].rows.length).toBeLessThan(3);
});

test('two columns or two sheets that fit are not guessed between', async () => {
  expect(matchColumns(FIELDS, ['Company', 'Client'], undefined).problems).toEqual([
    'Columns A (“Company”) and B (“Client”) could each be “Name”. Choose one.',
  ]);
  expect(matchColumns(FIELDS, ['Company', 'Client'], { name: 1 })).toEqual({ mapping: { name: 1 }, problems: [] });
  const data = [['Name'], ['One']];
  const { sheets } = await read(
    await writeXlsxFile([
      { sheet: 'East', data },
      { sheet: 'West', data },
    ]).toBuffer(),
  );
  expect(chooseSheet(sheets, undefined).problems).toEqual(['The sheets “East” and “West” all fit. Choose one.']);
  expect(chooseSheet(sheets, 'West')).toMatchObject({ sheet: { name: 'West' }, problems: [] });
});

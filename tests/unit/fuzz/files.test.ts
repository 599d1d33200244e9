import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { readImport } from '@server/modules/imports/read';
import { LINES_FILE } from '@server/modules/imports/task';
import { csvLine } from '@server/platform/spreadsheets/csv';
import { readWorkbook } from '@server/platform/spreadsheets/read';
import { dradisProject, PAST_PROJECTS, pwndocLibrary, sysreptorTemplates } from '../../support/exports';
import { damaged, fuzz, soupOf } from '../../support/fuzz';
import { workbookOf } from '../../support/workbook';

const UNSTORABLE = /\\u0000|\\ud[89a-f]/;

const Workbook = z.union([
  z.object({ error: z.string().min(1) }),
  z.object({
    sheets: z.array(
      z.object({
        header: z.array(z.string()),
        rows: z.array(z.object({ number: z.int(), cells: z.array(z.string()) })),
      }),
    ),
  }),
]);

describe('a spreadsheet gives rows of text, or a reason', () => {
  async function check(bytes: Uint8Array) {
    const workbook = await readWorkbook(Buffer.from(bytes), ['Name']);
    expect(Workbook.safeParse(workbook).error).toBeUndefined();
    expect(JSON.stringify(workbook)).not.toMatch(UNSTORABLE);
  }

  test('as CSV', () =>
    fuzz(
      200,
      soupOf(['Name', 'a', 'é', ',', ';', '\t', '"', '""', '\n', '\r\n', 'sep=', '\0', '\ufeff', "'=", ' '], 30),
      (text) => check(Buffer.from(text)),
    ));

  const odd = fc.constantFrom(
    '1',
    '0',
    '-1',
    '1.5',
    '1e999',
    'x',
    '',
    'A1',
    'ZZ99999',
    'XFD1',
    '$A$1',
    's',
    'b',
    'str',
    '_x0000_',
    '_xD800_',
  );
  const cell = fc.tuple(odd, odd, odd, odd).map(([r, t, s, v]) => `<c r="${r}" t="${t}" s="${s}"><v>${v}</v></c>`);
  const row = fc
    .tuple(odd, fc.array(cell, { maxLength: 3 }))
    .map(([r, cells]) => `<row r="${r}">${cells.join('')}</row>`);
  const HEAD = '<row><c t="s"><v>0</v></c></row>';

  test('as XLSX', () =>
    fuzz(200, fc.array(row, { maxLength: 4 }), (rows) =>
      check(workbookOf(HEAD + rows.join(''), { strings: ['Name', 'b'] })),
    ));

  test('as a damaged XLSX', () => fuzz(100, damaged(workbookOf(HEAD.repeat(3), { strings: ['Name'] })), check));
});

test('what a list exports as CSV is read back as it was', () => {
  const cell = soupOf(['a', 'é', ',', ';', '\t', '"', '\n', '=', "'", '-', '@', ' ', '|'], 6).map(
    (text) => `${text.trim()}z`,
  );
  return fuzz(150, fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 4 }), async (rows) => {
    const file = `\ufeff${[['Name', 'Note'], ...rows].map(csvLine).join('')}`;
    const { sheets } = (await readWorkbook(Buffer.from(file), ['Name', 'Note'])) as any;
    expect(sheets[0].rows.map(({ cells }: any) => cells)).toEqual(rows);
  });
});

const EXPORTS = {
  ...Object.fromEntries(Object.entries(PAST_PROJECTS).map(([format, make]) => [format, () => make('Customer')])),
  'pwndoc-library': () => pwndocLibrary('Title'),
  'sysreptor-templates': () => sysreptorTemplates('Title'),
  'dradis-project': dradisProject,
  'a table of templates': () => 'title,severity,description,cvss\nWeak cipher,High,<p>It is</p>,7.5\n',
  'wstg-json': () =>
    JSON.stringify({
      categories: { Info: { id: 'WSTG-INFO', tests: [{ name: 'Look', id: 'WSTG-INFO-01', objectives: ['See'] }] } },
    }),
  'asvs-json': () =>
    JSON.stringify({
      Requirements: [
        {
          Shortcode: 'V1',
          Name: 'A',
          Items: [{ Shortcode: 'V1.1', Name: 'B', Items: [{ Shortcode: 'V1.1.1', Description: 'Verify it', L: '1' }] }],
        },
      ],
    }),
  'masvs-yaml': () => 'groups:\n- id: MASVS-A\n  title: A\n  controls:\n  - id: MASVS-A-1\n    statement: It holds\n',
  'its own library': () =>
    JSON.stringify({ format: 'sallyport-library', templates: [{ title: 'A', severity: 'low', tags: ['b'] }] }),
};

/** The same JSON with one of its values swapped for one of another kind. */
function retyped(json: string) {
  const odd = fc.constantFrom<unknown>(
    null,
    [],
    {},
    [null],
    [[]],
    '',
    '\0\ud800',
    '__proto__',
    -1,
    1e21,
    true,
    '9999-99-99',
  );
  return fc.tuple(fc.nat(), odd).map(([which, value]) => {
    let [count, at] = [0, 0];
    JSON.parse(json, (_key, each) => ((count += 1), each));
    return Buffer.from(JSON.stringify(JSON.parse(json, (_key, each) => (at++ === which % count ? value : each))));
  });
}

test.each(Object.entries(EXPORTS))(
  'a damaged export gives what can be stored, or a reason: %s',
  async (_format, make) => {
    const whole = Buffer.from(await make());
    const inputs =
      whole[0] === '{'.charCodeAt(0)
        ? fc.oneof(damaged(whole), retyped(String(whole)), retyped(String(whole)))
        : damaged(whole);
    await fuzz(25, inputs, async (bytes) => {
      const folder = mkdtempSync(join(tmpdir(), 'sallyport-fuzz-'));
      try {
        writeFileSync(join(folder, 'upload'), bytes);
        const read: any = await readImport({ source: join(folder, 'upload'), name: 'export', folder });
        expect(read.error ?? read.format).toMatch(/\w/);
        expect(JSON.stringify(read) + readFileSync(join(folder, LINES_FILE), 'utf8')).not.toMatch(UNSTORABLE);
      } finally {
        rmSync(folder, { recursive: true });
      }
    });
  },
);

describe('a small file cannot ask for much', () => {
  const read = (content: string | Uint8Array) => readWorkbook(Buffer.from(content), ['Name']) as Promise<any>;
  const shared = (index: number) => `<row><c t="s"><v>${index}</v></c></row>`;

  test('by naming one part as many sheets', async () => {
    const { sheets } = await read(workbookOf(shared(0) + shared(1), { strings: ['Name', 'a'], sheets: 1000 }));
    expect(sheets).toHaveLength(1);
  });

  test.each([
    [
      'one string in every row',
      workbookOf(shared(0) + shared(1).repeat(9999), { strings: ['Name', 'x'.repeat(32_767)] }),
      'too much text',
    ],
    ['short rows', `Name\n${'a\n'.repeat(20_000)}`, 'at most 10,000 rows'],
    ['empty rows', `Name,Note${'\n'.repeat(60_000)}`, 'too many empty rows'],
    ['a row of separators', `Name,Note\n${','.repeat(20_000)}a`, 'columns beyond ZZ'],
  ])('by %s', async (_shape, content, reason) => expect((await read(content)).error).toContain(reason));
});

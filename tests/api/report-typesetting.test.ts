import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eq } from 'drizzle-orm';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { uploads } from '@server/schema/files';
import { fileForm } from '../support/client';
import { docxText, pdfText } from '../support/documents';
import { openPortal } from '../support/portal';
import { fontBytes, pdfPages, reporting, squeezed, xmlParts } from '../support/reports';

const portal = await openPortal();
const { as, make, database, runtime, dataDir } = portal;
const { must, read, finished, preview, further, deliver, bothTexts } = reporting(portal);

describe('what a report says', () => {
  const AWKWARD = [
    '<script>alert("1")</script>',
    '</w:t></w:r>]]><!--',
    '{{report}} {{7*7}} {%if%} ${7}',
    '#read("/etc/hostname") #set page(width: 1pt)',
    '$x^2$ @label <label> // c',
    "' OR 1=1 -- ... office",
    'Ünïcödé Žluťoučký Ελληνικά Кириллица',
    '漏洞 脆弱性 テスト 취약점 🔥',
  ];

  test('each awkward string is intact in both formats, and nothing internal is in body or metadata', async () => {
    const { path, findings, signer } = await make.assessment({
      findings: AWKWARD.map((text) => ({
        title: `T ${text}`,
        description: `D ${text}`,
        evidence: `\`\`\`\nE ${text}\n\`\`\``,
        remediation: `| Head |\n|---|\n| R ${text} |`,
        internalNotes: 'SECRET note',
      })),
    });
    await must('engineer', path, { name: `N ${AWKWARD[1]}`, executiveSummary: 'C \0\x1b[0m\x07 &#1; a\u202eb مرحبا' });
    await must('engineer', `/findings/${findings[0].id}/comments`, { text: 'SECRET comment', internal: true });
    const [step] = (await read('engineer', `${path}/steps`)).steps;
    await must('engineer', `/steps/${step.id}/tick`, { state: 'done', note: 'SECRET step' });
    await must('engineer', `${path}/submit`);
    await must('proofreader', `${path}/review`, { approve: false, reason: 'SECRET verdict' });
    await deliver(path);

    const pdf = await finished('engineer', path, 'reports', 'kind=final&format=pdf');
    const docx = await finished('engineer', path, 'reports', 'kind=final&format=docx');
    expect(pdf.warnings).toEqual([]);
    for (const text of [await pdfText(pdf.bytes), docxText(docx.bytes)].map(squeezed)) {
      for (const awkward of AWKWARD) for (const field of 'TDER') expect(text).toContain(squeezed(field + awkward));
      for (const wanted of [`N${AWKWARD[1]}`, 'C␀␛[0m␇', 'a<U+202E>b', squeezed(step.text)])
        expect(text).toContain(wanted);
      expect(text).not.toMatch(/SECRET|DRAFT/);
    }
    expect(docxText(docx.bytes)).toContain('مرحبا');
    for (const font of ['Arabic', 'Emoji', 'Symbols2', 'SC', 'KR'])
      expect(pdf.bytes.toString('latin1')).toMatch(new RegExp(`BaseFont ?/\\w+\\+Noto(Sans)?${font}`));
    const opened = (await pdfPages(pdf.bytes)).pdf;
    const { info, metadata } = await opened.getMetadata();
    const rest = [
      ...[JSON.stringify([info, metadata?.getRaw(), await opened.getOutline()]), pdf.bytes.toString('latin1')],
      ...Object.values(xmlParts(docx.bytes)),
      ...Object.values(xmlParts((await further(signer.id, path, 'tracker', 'xlsx')).bytes)),
      (await further(signer.id, path, 'export', 'json')).bytes.toString(),
    ];
    for (const text of rest) expect(text).not.toContain('SECRET');
  });

  test('a PDF is tagged, bookmarked and paged, and long lines and tables stay on the page', async () => {
    const long = Array.from({ length: 300 }, (_, index) => `W${index}`).join('');
    const rows = Array.from({ length: 70 }, (_, index) => `| row${index} | ${'x'.repeat(index)} |`).join('\n');
    const { path } = await make.assessment({
      findings: [
        {
          title: 'Long',
          description: `p${long}`,
          evidence: `1. a\n   \`\`\`\n   c${long}\n   \`\`\``,
          impact: `| Repeated | B |\n|-|-|\n${rows}`,
        },
      ],
    });
    await must('engineer', path, {
      reportTypeId: (await read('admin', '/reporttypes?isDefault=true')).reportTypes[0].id,
    });
    const { pdf, pages } = await pdfPages((await preview(path, 'pdf')).bytes);
    const body = squeezed(pages.map(({ text }) => text.replace(/^.*?Confidential|Sample data\..*$/g, '')).join(''));
    expect(body).toContain(`p${long}`);
    expect(body).toContain(`c${long}`);
    expect(pages.filter(({ text }) => text.includes('row')).length).toBeGreaterThan(1);
    for (const [index, { text, rightmost, width }] of pages.entries()) {
      expect(text).toContain('DRAFT');
      expect(rightmost).toBeLessThan(width - 30);
      if (index > 0) expect(text).toContain(`Page ${index + 1} of ${pages.length}`);
      if (/row\d/.test(text)) expect(text).toContain('Repeated');
    }
    expect(await pdf.getMarkInfo()).toMatchObject({ Marked: true });
    const outline = await pdf.getOutline();
    expect(outline.find(({ title }) => title === 'Findings')?.items[0].title).toMatch(/Long$/);
    expect(outline.map(({ title }) => title)).not.toContain('Limitations');
    expect(body).not.toMatch(/Remediation|References/);
  });

  test('Word lists restart and nest six deep, beside real styles, captions and contents', async () => {
    const { path, id: assessmentId } = await make.assessment();
    const nested = [0, 1, 2, 3, 4, 5].map((depth) => `${'   '.repeat(depth)}1. level${depth}`).join('\n');
    const { url } = await make.screenshot(assessmentId);
    await make.finding(assessmentId, {
      description: nested,
      impact: '7. seventh',
      evidence: `![One](${url})\n\n![Two](${url})`,
      remediation: '1. again',
    });
    const docx = (await preview(path, 'docx')).bytes;
    const parts = xmlParts(docx);
    const marked = [
      ...parts['word/document.xml']!.matchAll(/<w:ilvl w:val="(\d)"\/><w:numId w:val="(\d+)"\/>.*?<w:t [^>]*>(\w+)/g),
    ];
    const startOf = (list: string) =>
      new RegExp(`w:numId="${list}">.*?startOverride w:val="(\\d+)"`).exec(parts['word/numbering.xml']!)?.[1];
    expect(
      marked
        .filter(([, , , text]) => /level|seventh|again/.test(text!))
        .map(([, level, list, text]) => `${text} ${level} ${startOf(list!)}`),
    ).toEqual([...[0, 1, 2, 3, 4, 5].map((depth) => `level${depth} ${depth} 1`), ...['seventh 0 7', 'again 0 1']]);
    for (const wanted of ['TOC \\o', 'SEQ Figure', '"Heading2"', '"Caption"', '<w:tblHeader/>'])
      expect(parts['word/document.xml']).toContain(wanted);
    expect(docxText(docx)).toMatch(/1: One .*2: Two/);
    expect(parts['word/header1.xml']).toContain('string="DRAFT"');
  });

  test('every kind of image is shown, and a missing or damaged one becomes a marked gap and a warning', async () => {
    const { path, id: assessmentId } = await make.assessment();
    const picture = (channels: 3 | 4 = 3) =>
      sharp({ create: { width: 90, height: 60, channels, background: '#36c8' } });
    const kinds = {
      alpha: picture(4).png(),
      photo: picture().jpeg(),
      webp: picture().webp(),
      gif: picture().gif(),
      cut: picture().png(),
      gone: picture().png(),
    };
    const shown = [];
    for (const [name, image] of Object.entries(kinds)) {
      const { upload } = await must('engineer', `${path}/uploads`, fileForm(name, await image.toBuffer()));
      const [{ storageKey }] = (await database.db.select().from(uploads).where(eq(uploads.id, upload.id))) as any;
      const file = await runtime.files.localPath(storageKey);
      if (name === 'cut') writeFileSync(file, readFileSync(file).subarray(0, 70));
      if (name === 'gone') rmSync(file);
      shown.push(`![${name}](${upload.url})`);
    }
    await make.finding(assessmentId, { title: 'Pictures', evidence: shown.join('\n\n') });
    for (const format of ['pdf', 'docx']) {
      const { bytes, warnings } = await preview(path, format);
      expect(format === 'pdf' ? await pdfText(bytes) : docxText(bytes)).toMatch(
        /4: gif \[Image not available: cut] \[Image not available: gone]/,
      );
      expect(warnings).toEqual(
        ['cut', 'gone'].map((name) =>
          expect.stringMatching(new RegExp(`“${name}” in “.*Pictures” is missing or damaged`)),
        ),
      );
    }
  });

  test('a preview names the characters that have no font, until one is added', async () => {
    const { path } = await make.assessment({ findings: [{ description: 'Press ⌘: გამარჯობა' }] });
    const [warning] = (await preview(path, 'pdf')).warnings;
    expect(warning).toMatch(/გ \(U\+10D2\).*“fonts”/);
    expect(warning).not.toContain('⌘');

    mkdirSync(join(dataDir, 'fonts'));
    writeFileSync(join(dataDir, 'fonts/damaged.ttf'), 'not a font');
    writeFileSync(join(dataDir, 'fonts/georgian.ttf'), fontBytes());
    const after = await preview(path, 'pdf');
    expect(after.warnings).toEqual([]);
    expect(after.bytes.toString('latin1')).toMatch(/BaseFont ?\/\w+\+(?!NotoSans-|JetBrains|NotoSansSymbols)/);
  });
});

describe('as people write', () => {
  test('highlights, captions, footnotes, references and lines in a cell reach both formats', async () => {
    const { path, id: assessmentId } = await make.assessment();
    const picture = await make.screenshot(assessmentId);
    const { reference } = await make.finding(assessmentId, {
      description:
        '| Host | Ports |\n|-|-|\n| a | 80<br>443 \\<br> |\n| b | - one<br>- two |\n\nTable: Open ports\n\n<pagebreak />\n\nNoted.[^1]\n\n[^1]: See <https://example.com/n>\n\n[^a-z]: stays',
      evidence: `\`\`\`http mark=1:8-15 caption="The ""request"" sent"\nGET /?q=<script> HTTP/1.1\n\`\`\`\n\n![Shot](${picture.url} "width=50%")`,
    });
    await must('engineer', path, {
      executiveSummary: `See [](#${reference}), [](#figure-${picture.id}), [](#section-severityRatings) and [](#F-999).`,
    });
    const [pdf, docx] = [(await preview(path, 'pdf')).bytes, (await preview(path, 'docx')).bytes];
    for (const text of [await pdfText(pdf), docxText(docx)]) {
      expect(text).toMatch(new RegExp(`See ${reference}, Figure 1, Appendix [A-Z] and F-999`));
      expect(text).toMatch(/1: Open ports Host Ports a 80 443 <br> b • one • two/);
      for (const wanted of ['1: The "request" sent', 'GET /?q=<script> HTTP/1.1', '[^a-z]: stays'])
        expect(text).toContain(wanted);
      expect(text).not.toMatch(/pagebreak|Table: /);
    }
    const { pages } = await pdfPages(pdf);
    expect(pages.find(({ text }) => text.includes('Noted.'))?.text).toMatch(/^(?!.*Open ports).*example.com\/n/);
    const parts = xmlParts(docx);
    expect(parts['word/footnotes.xml']).toContain('https://example.com/n');
    expect(parts['word/document.xml']).toMatch(/w:fill="FFE27A"\/><\/w:rPr><w:t [^>]*>=&lt;script</);
    const { checks } = await read('engineer', `${path}/checks?language=false`);
    expect(checks.filter(({ rule }: any) => rule === 'broken-reference')).toMatchObject([
      { message: expect.stringContaining('F-999') },
    ]);
  });

  test('no word is cut while a column has room, Arabic runs from the right, and each script has its font', async () => {
    const table =
      '| User | Hash | Password | Groups | Notes |\n|-|-|-|-|-|\n| svc_restore | ffeeddccbbaa99887766554433221100 | Summer2031! | Administrators | A note that is long enough to want all the room that the other columns have |';
    const { path } = await make.assessment({
      findings: [{ description: `${table}\n\nهذا FIRST ثم SECOND أخيرا.\n\nשלום ภาษา \uf0b7 point` }],
    });
    const { bytes, warnings } = await preview(path, 'pdf');
    const items = (await pdfPages(bytes)).pages.flatMap((page) => page.items);
    const xOf = (word: string) => items.find(({ str }) => str.includes(word))?.transform[4];
    expect(warnings).toEqual([]);
    for (const word of ['svc_restore', 'Summer2031!', 'Administrators', 'Password', '•'])
      expect(xOf(word), word).toBeDefined();
    expect(xOf('FIRST')).toBeGreaterThan(xOf('SECOND'));
    expect(xmlParts((await preview(path, 'docx')).bytes)['word/document.xml']).toMatch(/<w:bidi\/>.{0,200}هذا/);
  });

  test('a table’s last row never stands alone on a page', async () => {
    const tableOf = (rows: number) =>
      `| A |\n|-|\n${Array.from({ length: rows }, (_, row) => `| r${rows}x${row}. |`).join('\n')}`;
    const lengths = [31, 32, 33, 34, 35, 36];
    const { path } = await make.assessment({
      findings: [{ description: lengths.map((rows) => `<pagebreak />\n\n${tableOf(rows)}`).join('\n\n') }],
    });
    const { pages } = await pdfPages((await preview(path, 'pdf')).bytes);
    const pageOf = (rows: number, row: number) => pages.findIndex(({ text }) => text.includes(`r${rows}x${row}.`));
    for (const rows of lengths) expect(pageOf(rows, rows - 1)).toBe(pageOf(rows, rows - 3));
    expect(new Set(lengths.map((rows) => pageOf(rows, rows - 1) - pageOf(rows, 0)))).toEqual(new Set([0, 1]));
  });

  test('a tall screenshot goes over several pages, and an SVG is refused with the formats that work', async () => {
    const { path, id: assessmentId } = await make.assessment();
    const upload = async (name: string, content: Buffer | string) =>
      (await must('engineer', `${path}/uploads`, fileForm(name, content))).upload.url;
    const tall = await sharp({ create: { width: 1400, height: 5000, channels: 3, background: '#369' } })
      .png()
      .toBuffer();
    await make.finding(assessmentId, { evidence: `![Whole page](${await upload('tall.png', tall)})` });
    for (const text of await bothTexts(path))
      expect(text).toMatch(/1: Whole page \(1 of 3\).*1: Whole page \(3 of 3\)/);
    const refused = await (await as('engineer')).post(path, { scope: `![](${await upload('map.svg', '<svg/>')})` });
    expect(refused.body.fields.scope).toMatch(/map.svg .* PNG, JPEG, GIF or WebP/);
  });

  test('a link is a valid address in Word, or only text', async () => {
    const links = [
      'https://[2001:db8::1]:8443/a[1]',
      'https://bücher.example/ü?q=%zz#a#b',
      'https://example.com;x',
      'mailto:a b',
      'https://u:p@example.com/',
    ];
    const { path } = await make.assessment({
      findings: [{ description: links.map((link) => `[link](<${link}>)`).join(' ') }],
    });
    const relations = xmlParts((await preview(path, 'docx')).bytes)['word/_rels/document.xml.rels']!;
    expect([...relations.matchAll(/Target="([^"]*)" TargetMode/g)].map(([, target]) => target)).toEqual([
      'https://[2001:db8::1]:8443/a%5B1%5D',
      'https://xn--bcher-kva.example/%C3%BC?q=%25zz#a%23b',
      'https://u:p@example.com/',
    ]);
  });
});

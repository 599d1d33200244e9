import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { DOMParser, onErrorStopParsing } from '@xmldom/xmldom';
import { parse } from 'csv-parse/sync';
import { eq } from 'drizzle-orm';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import sharp from 'sharp';
import { getDocumentProxy } from 'unpdf';
import { describe, expect, test } from 'vitest';
import { auditEntries } from '@server/platform/audit';
import { reportSettings, uploads } from '@server/schema/files';
import { fileForm } from '../support/client';
import { docxText, pdfText } from '../support/documents';
import { openPortal } from '../support/portal';
import { splitParagraph, wordTemplate } from '../support/word-template';

const { as, id, make, runJobs, runRoutines, visitor, database, runtime, dataDir, clock } = await openPortal();
const must = async (who: string, path: string, body?: unknown) => (await as(who)).must(path, body);
const read = async (who: string, path: string) => (await as(who)).read(path);
const sha256 = (bytes: Uint8Array | string) => createHash('sha256').update(bytes).digest('hex');
const squeezed = (text: string) => text.replace(/\s/g, '');

async function finished(who: string, path: string, list: string, query: string) {
  await runJobs();
  const [row] = (await read(who, `${path}/${list}?${query}`))[list];
  return { ...row, bytes: (await (await as(who)).get(row.url)).bytes };
}
const preview = async (path: string, format: string) =>
  finished('engineer', path, 'reports', `id=${(await must('engineer', `${path}/reports`, { format })).report.id}`);
const further = async (who: string, path: string, variant: string, format: string) =>
  finished(who, path, 'documents', `id=${(await must(who, `${path}/documents`, { variant, format })).document.id}`);
async function deliver(path: string) {
  await must('engineer', `${path}/submit`);
  await must('proofreader', `${path}/review`, { approve: true });
}

/** Every XML part of an Office file, each of which must be well formed. */
function xmlParts(bytes: Uint8Array) {
  const parts = Object.entries(unzipSync(bytes)).filter(([name]) => /\.(xml|rels)$/.test(name));
  for (const [, content] of parts)
    new DOMParser({ onError: onErrorStopParsing }).parseFromString(strFromU8(content), 'text/xml');
  return Object.fromEntries(parts.map(([name, content]) => [name, strFromU8(content)]));
}

async function pdfPages(bytes: Uint8Array) {
  const pdf = await getDocumentProxy(new Uint8Array(bytes));
  const pages = [];
  for (let number = 1; number <= pdf.numPages; number += 1) {
    const page = await pdf.getPage(number);
    const items = (await page.getTextContent()).items as any[];
    const rightmost = Math.max(...items.filter(({ str }) => str.trim()).map((item) => item.transform[4] + item.width));
    pages.push({ text: items.map(({ str }) => str).join(''), rightmost, width: page.view[2]! });
  }
  return { pdf, pages };
}

describe('what a report says', () => {
  const AWKWARD = [
    '<script>alert("1")</script>',
    '</w:t></w:r>]]><!--',
    '{{report}} {{customer}} {%if%} ${7}',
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
    const { path } = await make.assessment({ findings: [{ description: 'Press ⌘: שלום' }] });
    const [warning] = (await preview(path, 'pdf')).warnings;
    expect(warning).toMatch(/ש \(U\+05E9\).*“fonts”/);
    expect(warning).not.toContain('⌘');

    mkdirSync(join(dataDir, 'fonts'));
    writeFileSync(join(dataDir, 'fonts/damaged.ttf'), 'not a font');
    copyFileSync(
      createRequire(import.meta.url).resolve(
        '@expo-google-fonts/noto-sans-hebrew/400Regular/NotoSansHebrew_400Regular.ttf',
      ),
      join(dataDir, 'fonts/hebrew.ttf'),
    );
    const after = await preview(path, 'pdf');
    expect(after.warnings).toEqual([]);
    expect(after.bytes.toString('latin1')).toMatch(/BaseFont ?\/\w+\+(?!NotoSans-|JetBrains|NotoSansSymbols)/);
  });
});

describe('delivery', () => {
  test('an approved report is frozen with its hash, a correction is a new version, and downloads are audited', async () => {
    const { path, findings, signer } = await make.assessment({
      stage: 'delivered',
      findings: [{ title: 'First wording' }],
    });
    const first = await finished(signer.id, path, 'reports', 'format=pdf');
    expect(first).toMatchObject({ edition: 1, sha256: sha256(first.bytes) });
    await must('manager', `${path}/correct`, { reason: 'SECRET reason' });
    await must('engineer', `/findings/${findings[0].id}`, { title: 'Second wording' });
    await deliver(path);
    const second = await finished(signer.id, path, 'reports', 'format=pdf&superseded=false');
    expect(second).toMatchObject({ edition: 2, name: expect.stringMatching(/ v2\.pdf$/) });
    const text = await pdfText(second.bytes);
    expect(text).toMatch(new RegExp(`First issue.*Changed ${findings[0].reference}.*Second wording`));
    expect(text).not.toContain('SECRET');
    expect(sha256((await (await as(signer.id)).get(first.url)).bytes)).toBe(first.sha256);
    const entries = await database.db.select().from(auditEntries).where(eq(auditEntries.recordId, first.id));
    expect(entries.filter(({ action }) => action === 'report.downloaded').map(({ actorId }) => actorId)).toEqual([
      signer.id,
      signer.id,
    ]);
  });

  test('a report written elsewhere takes the same review, and is delivered byte for byte', async () => {
    const { path, signer } = await make.assessment({ findings: [{}] });
    const upload = async (content: string) =>
      (await as('engineer')).post(`${path}/reports/upload`, fileForm('mine.pdf', content));
    expect((await upload('plain text')).body.message).toMatch(/must be a PDF or a Word/);
    expect((await upload('%PDF-1.4 cut')).body.message).toMatch(/cut off/);
    const withdrawn = (await upload('%PDF-1.4 zero %%EOF')).body.report;
    expect((await (await as('engineer')).delete(`${path}/reports/${withdrawn.id}`)).status).toBe(200);

    const { report } = (await upload('%PDF-1.4 one %%EOF')).body;
    await must('engineer', `${path}/submit`);
    expect((await read('proofreader', `${path}/reports`)).reports).toMatchObject([
      { id: report.id, kind: 'submitted', uploaded: true },
    ]);
    expect((await (await as('proofreader')).get(`${report.url}?inline=1`)).headers['content-disposition']).toMatch(
      /^attachment/,
    );
    expect((await upload('%PDF-1.4 late %%EOF')).status).toBe(409);
    await must('proofreader', `${path}/reports/${report.id}/reject`, { reason: 'Wrong customer' });

    await upload('%PDF-1.4 replaced %%EOF');
    await upload('%PDF-1.4 two %%EOF');
    expect((await read(signer.id, `${path}/reports`)).count).toBe(0);
    await deliver(path);
    expect((await finished(signer.id, path, 'reports', '')).bytes.toString()).toBe('%PDF-1.4 two %%EOF');
    expect((await read(signer.id, `${path}/reports`)).reports).toMatchObject([
      { edition: 1, sha256: sha256('%PDF-1.4 two %%EOF') },
    ]);
  });
});

describe('other documents', () => {
  test('summary, retest report, tracker and export hold the approved wording', async () => {
    const { path, findings, signer } = await make.assessment({
      findings: [
        { title: '=1+1', evidence: 'It answered 200' },
        { title: 'Untouched', severity: 'low' },
      ],
    });
    const ask = async (variant: string, format: string) =>
      (await as(signer.id)).post(`${path}/documents`, { variant, format });
    expect((await ask('summary', 'pdf')).status).toBe(409);
    await must('engineer', path, { executiveSummary: 'For the board' });
    await deliver(path);
    expect((await ask('retest', 'pdf')).body.message).toMatch(/retested yet/);
    expect((await ask('tracker', 'pdf')).status).toBe(400);
    await must('engineer', `/findings/${findings[1].id}`, { title: 'Unpublished' });
    await must('engineer', `/findings/${findings[0].id}/record-retest`, {
      result: 'fixed',
      evidence: 'It answers 403',
    });

    const summary = await pdfText((await further(signer.id, path, 'summary', 'pdf')).bytes);
    expect(summary).toMatch(/For the board.*Untouched/);
    expect(summary).not.toContain('It answered');
    expect(docxText((await further(signer.id, path, 'retest', 'docx')).bytes)).toMatch(
      /retested 1 and found 1 fixed.*Untouched.*Open, not retested.*Before It answered 200 After It answers 403/,
    );
    expect(parse((await further(signer.id, path, 'tracker', 'csv')).bytes, { bom: true, columns: true })).toMatchObject(
      [
        { Finding: "'=1+1", Status: 'Fixed' },
        { Finding: 'Untouched', Status: 'Open' },
      ],
    );
    const sheet = Object.values(xmlParts((await further(signer.id, path, 'tracker', 'xlsx')).bytes)).join();
    expect(sheet).toContain('=1+1');
    expect(sheet).not.toContain('<f>');
    expect(JSON.parse((await further(signer.id, path, 'export', 'json')).bytes.toString())).toMatchObject({
      version: 1,
      findings: [{ title: '=1+1', status: 'fixed', reportedStatus: 'open' }, { title: 'Untouched' }],
    });
    expect((await read(signer.id, `${path}/reports`)).count).toBe(2);
  });

  test('a letter is one page without findings, and its link confirms it until it is revoked', async () => {
    const { path, signer, customer } = await make.assessment({ findings: [{ title: 'Hidden weakness' }] });
    await must('engineer', path, { name: 'Long name '.repeat(19) });
    await deliver(path);
    const letter = await further(signer.id, path, 'attestation', 'pdf');
    const { pages } = await pdfPages(letter.bytes);
    expect(pages).toHaveLength(1);
    expect(pages[0]!.text).toContain(letter.checkPath);
    expect(pages[0]!.text).not.toMatch(/Hidden weakness|High/);
    expect((await visitor().read(letter.checkPath)).attestation).toMatchObject({
      status: 'genuine',
      letter: { customer: customer.name, sha256: sha256(letter.bytes) },
    });
    await must(signer.id, `/documents/${letter.id}/revoke`);
    expect((await visitor().read(letter.checkPath)).attestation).toEqual({
      status: 'revoked',
      revokedAt: clock.now(),
      letter: null,
    });
  });
});

describe("the firm's own look", () => {
  const send = async (bytes: Uint8Array | string) =>
    (await as('admin')).post('/settings/reports/template', fileForm('ours.docx', bytes));
  const sample = async (format: string) =>
    (await (await as('admin')).get(`/settings/reports/sample?format=${format}`)).bytes;

  test('sections, their order and standard text, and the paper are settings', async () => {
    const { sections, version } = (await read('admin', '/settings/reports')).settings;
    const changed = [
      { key: 'limitations', title: 'Caveats', text: 'Only for {{customer}}, not {{others}}.', shown: true },
      ...sections
        .filter(({ key }: any) => key !== 'limitations')
        .map((each: any) => ({ ...each, shown: each.key !== 'methodology' })),
    ];
    await must('admin', '/settings/reports', { sections: changed, paper: 'letter', version });
    expect((await (await as('admin')).post('/settings/reports', { paper: 'a4', version })).status).toBe(409);
    expect((await (await as('admin')).post('/settings/reports', { coverColor: 'red' })).status).toBe(400);
    const pdf = await sample('pdf');
    expect((await pdfPages(pdf)).pages[0]!.width).toBe(612);
    for (const text of [await pdfText(pdf), docxText(await sample('docx'))]) {
      expect(text).toMatch(/Caveats Only for Sample Customer, not \{\{others}}.*Document control/);
      expect(text).not.toContain('Methodology');
    }
    await must('admin', '/settings/reports', { sections });
  });

  test('a template whose placeholders are split across runs is filled, and its styles are taken on', async () => {
    const body = [
      '{|{ti|tle}|} for {{ customer }} and {{cus|tomer}}.',
      '{{sco|pe}}',
      'Between',
      '{{|report|}}',
      'The end',
    ];
    expect((await send(wordTemplate(body.map((text) => splitParagraph(text)).join('')))).status).toBe(200);
    const { id: customerId } = await make.customer({ vendorId: id('house'), name: '{{title}} & <Sons>' });
    const { path, name, id: assessmentId } = await make.assessment({ customerId });
    await make.finding(assessmentId, {
      description: '1. {{customer}} https://example.com/?a=1&b=<2>',
      evidence: `![Shot](${(await make.screenshot(assessmentId)).url})`,
    });

    const { bytes } = await preview(path, 'docx');
    const [parts, text] = [xmlParts(bytes), docxText(bytes)];
    expect(text).toContain(`${name} for {{title}} & <Sons> and {{title}} & <Sons>. Scope`);
    expect(text).toMatch(/app\.example\.com.*Between Document control.*Description \{\{customer}}.*Shot.*The end/);
    expect(parts['word/header1.xml']!.replace(/<[^>]+>/g, '')).toContain('Letterhead for {{title}} &amp; &lt;Sons&gt;');
    expect(parts['word/header1.xml']).toContain('string="DRAFT"');
    expect(parts['word/document.xml']).toContain('<w:pStyle w:val="berschrift1"/>');
    expect(parts['word/document.xml']).toContain('<w:tblW w:w="8000"');
    expect(parts['word/styles.xml']!.match(/"heading 1"/g)).toHaveLength(1);
    for (const [, used] of parts['word/document.xml']!.matchAll(/r:(?:id|embed)="(\w+)"/g))
      expect(parts['word/_rels/document.xml.rels']).toContain(`Id="${used}"`);
    for (const [, used] of parts['word/document.xml']!.matchAll(/Style w:val="(\w+)"/g))
      expect(parts['word/styles.xml']).toContain(`styleId="${used}"`);

    await must('vendor-admin', '/branding', { displayName: 'Partner name' });
    const partners = await make.assessment();
    expect(docxText((await preview(partners.path, 'docx')).bytes)).not.toContain('The end');
  });

  test('each mistake in a template is named with its place, and the last good one stays', async () => {
    const body = ['Fine', 'For {{Cus|tomer}}', 'See {{findings}}', '{{date}', '{{scope}}', '{{scope}}'].map((text) =>
      splitParagraph(text),
    );
    const { status, body: refusal } = await send(
      wordTemplate(`${body.join('')}<w:p><w:del/></w:p>`, splitParagraph('{{terms}}')),
    );
    expect(status).toBe(400);
    expect(refusal.problems).toEqual([
      expect.stringContaining('tracked changes'),
      'Paragraph 2 of the body (“For {{Customer}}”): {{Customer}} is not a placeholder. Did you mean {{customer}}?',
      'Paragraph 3 of the body (“See {{findings}}”): {{findings}} must be alone in its paragraph.',
      'Paragraph 4 of the body (“{{date}”): A placeholder needs two braces on each side.',
      'Paragraph 6 of the body (“{{scope}}”): {{scope}} is there twice.',
      'Paragraph 1 of a header (“{{terms}}”): {{terms}} must stand in the body, outside tables and text boxes.',
      expect.stringContaining('{{report}} is missing'),
    ]);
    for (const other of ['', 'text', zipSync({ 'a.txt': strToU8('a') })])
      expect((await send(other)).body.message).toMatch(/not a Word document/);
    expect((await send(wordTemplate('<w:p>'))).body.message).toMatch(/damaged/);
    expect(docxText(await sample('docx'))).toContain('The end');
  });

  test('a failed render says why and can be retried, here with the starter file', async () => {
    const { path } = await make.assessment({
      customerId: (await make.customer({ vendorId: id('house') })).id,
      findings: [{ title: 'Retried' }],
    });
    const [{ templateStorageKey }] = (await database.db.select().from(reportSettings)) as any;
    await runtime.files.remove(templateStorageKey);
    const failed = await preview(path, 'docx');
    expect(failed).toMatchObject({
      status: 'failed',
      error: expect.stringMatching(/template’s file is missing/),
      can: ['retry'],
    });
    expect((await send((await (await as('admin')).get('/settings/reports/starter')).bytes)).status).toBe(200);
    await must('engineer', `/reports/${failed.id}/retry`);
    const { bytes, error } = await finished('engineer', path, 'reports', `id=${failed.id}`);
    expect(error).toBeNull();
    expect(docxText(bytes)).toContain('Retried');
    expect(Object.values(xmlParts(bytes)).join()).not.toContain('{{');
    expect((await (await as('engineer')).post(`/reports/${failed.id}/retry`)).status).toBe(409);
  });
});

test('a preview can be framed by the portal, and is removed after a week', async () => {
  const { path } = await make.assessment();
  const { url } = await preview(path, 'pdf');
  expect((await (await as('engineer')).get(`${url}?inline=1`)).headers).toMatchObject({
    'content-disposition': expect.stringMatching(/^inline/),
    'content-security-policy': "frame-ancestors 'self'",
  });
  await must('engineer', `${path}/submit`);
  await runJobs();
  clock.advance(8 * 24 * 3_600_000);
  await runRoutines();
  expect((await read('manager', `${path}/reports`)).reports).toMatchObject([{ kind: 'submitted' }]);
});

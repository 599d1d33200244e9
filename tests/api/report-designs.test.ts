import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eq } from 'drizzle-orm';
import { strToU8, unzipSync, zipSync } from 'fflate';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { reportDesigns } from '@server/schema/report-types';
import { samplePath } from '../support/samples';
import { fileForm } from '../support/client';
import { docxText, pdfText } from '../support/documents';
import { openPortal } from '../support/portal';
import { splitParagraph, wordTemplate } from '../support/word-template';
import { fontFile, pdfPages, reporting, xmlParts } from '../support/reports';

const portal = await openPortal();
const { as, id, make, database, runtime } = portal;
const { must, read, finished, preview, sample } = reporting(portal);

describe("the firm's own look", () => {
  const send = async (bytes: Uint8Array | string) =>
    (await as('admin')).post('/settings/reports/template', fileForm('ours.docx', bytes));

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
      description: '1. `{{customer}}` https://example.com/?a=1&b=<2>',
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
    const [{ templateStorageKey }] = (await database.db
      .select()
      .from(reportDesigns)
      .where(eq(reportDesigns.isDefault, true))) as any;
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

describe('a Word template of the firm’s', () => {
  const send = async (bytes: Uint8Array) =>
    (await as('admin')).post('/settings/reports/template', fileForm('ours.docx', bytes));
  const lines = (...texts: string[]) => texts.map((text) => splitParagraph(text)).join('');

  test('it lays out each finding itself', async () => {
    await must('admin', '/findingfields', { key: 'source', label: 'Source', type: 'text', internal: true });
    const wrong = await send(
      wordTemplate(
        lines('{{report}}', '{{finding.title}}', '{{#findings}}', 'See {{finding.impact}}', '{{finding.source}}'),
      ),
    );
    expect(wrong.body.problems).toEqual(
      [
        /must stand between/,
        /alone in its paragraph/,
        /source}} is not a placeholder/,
        /\{\{\/findings}} is missing/,
      ].map((each) => expect.stringMatching(each)),
    );

    const cell = (text: string) =>
      `<w:tc><w:tcPr><w:tcW w:w="4000" w:type="dxa"/></w:tcPr>${splitParagraph(text)}</w:tc>`;
    const table = `<w:tbl><w:tblPr/><w:tblGrid><w:gridCol/><w:gridCol/></w:tblGrid><w:tr>${cell('{{finding.severity}}')}${cell('{{finding.description}}')}</w:tr></w:tbl>`;
    const block =
      lines('{{#findings}}', 'No. {{finding.ti|tle}} at {{customer}}: {{finding.effort}}') +
      table +
      splitParagraph('So what', '<w:pStyle w:val="berschrift1"/>') +
      lines('{{finding.impact}}', '{{/findings}}');
    expect((await send(wordTemplate(lines('{{report}}') + block))).status).toBe(200);
    const { path } = await make.assessment({
      customerId: (await make.customer({ vendorId: id('house') })).id,
      findings: [
        {
          title: 'One {{report}}',
          severity: 'high',
          description: 'First[^1]\n\n[^1]: Note\n\n| A |\n|-|\n| b |',
          impact: 'Harm',
          custom: { effort: 'low' },
        },
        { title: 'Two', severity: 'low', description: '', impact: '' },
      ],
    });
    const { bytes } = await preview(path, 'docx');
    expect(docxText(bytes)).toMatch(
      /Findings No\. One \{\{report}} at [^:]+: Low High First A b So what Harm No\. Two at [^:]+: Low Appendix A/,
    );
    const body = xmlParts(bytes)['word/document.xml']!;
    for (const [, anchor] of body.matchAll(/w:anchor="(\w+)"/g)) expect(body).toContain(`w:name="${anchor}"`);
    expect((await send((await (await as('admin')).get('/settings/reports/starter?findings=true')).bytes)).status).toBe(
      200,
    );
    expect(docxText(await sample('docx'))).toMatch(/F-1 SQL injection.* Likelihood High/);
  });

  const folder = samplePath('ordinary-files');
  test.skipIf(!existsSync(folder))(
    'one from Word for the web, with a character style called Code or with several page widths works (needs the sample files)',
    async () => {
      const filled = async (name: string) => {
        expect((await send(readFileSync(join(folder, `template-${name}.docx`)))).body).toMatchObject({ success: true });
        const bytes = await sample('docx');
        expect(docxText(bytes)).toContain('SQL injection');
        return xmlParts(bytes);
      };
      await filled('word-online');
      const styled = await filled('code-character-style');
      for (const [, used] of styled['word/document.xml']!.matchAll(/pStyle w:val="(\w+)"/g))
        expect(styled['word/styles.xml']).toMatch(new RegExp(`<w:style (?=[^>]*"paragraph")[^>]*styleId="${used}"`));
      for (const section of (await filled('mixed-page-widths'))
        ['word/document.xml']!.split('</w:sectPr>')
        .slice(0, -1)) {
        const [page, left, right] = [
          /pgSz[^>]* w:w="(\d+)/,
          /pgMar[^>]* w:left="(\d+)/,
          /pgMar[^>]* w:right="(\d+)/,
        ].map((each) => Number(each.exec(section)?.[1]));
        for (const [, width] of section.matchAll(/tblW w:w="(\d+)"/g))
          expect(Number(width)).toBeLessThanOrEqual(page! - left! - right!);
      }
    },
  );
});

describe('designs', () => {
  const picture = async (width: number, height: number) =>
    fileForm(
      'ours.png',
      await sharp({ create: { width, height, channels: 3, background: '#369' } })
        .png()
        .toBuffer(),
    );

  test.each(['formal', 'bold'])('the style %s gives both formats, with numbered sections', async (style) => {
    const { reportDesigns: designs } = await read('admin', '/reportdesigns');
    const query = `&designId=${designs.find(({ look }: any) => look.style === style).id}`;
    expect(await pdfText(await sample(`pdf${query}`))).toMatch(/1 Executive summary.* 2 Findings at a glance/);
    expect(docxText(await sample(`docx${query}`))).toMatch(/1 Executive summary.* 2 Findings at a glance/);
  });

  test('a partner’s own design, with its artwork and font, serves its customers alone', async () => {
    const admin = await as('admin');
    expect((await admin.post('/reportfonts', fileForm('ours.ttf', 'text'))).body.message).toContain('not a TrueType');
    const { reportFont } = await admin.must('/reportfonts', fontFile());
    const { path } = await make.assessment({ findings: [{ title: 'გამარჯობა' }] });
    const look = { bodyFont: reportFont.family, paper: 'letter', findingPerPage: true };
    const { reportDesign } = await admin.must('/reportdesigns', { name: 'Theirs', vendorId: id('northgate'), look });
    await admin.must(`/reportdesigns/${reportDesign.id}/file?kind=artwork`, await picture(300, 200));
    await admin.must(`/reportdesigns/${reportDesign.id}/file?kind=letterhead`, await picture(600, 60));
    expect((await admin.delete(`/reportfonts/${reportFont.id}`)).status).toBe(409);

    expect((await preview(path, 'pdf')).bytes.toString('latin1')).toMatch(/BaseFont ?\/\w+\+NotoSansGeorgian/);
    const names = Object.keys(unzipSync((await preview(path, 'docx')).bytes));
    expect(names.filter((name) => /media|odttf/.test(name))).toHaveLength(3);
    const direct = await make.assessment({
      findings: [{ title: 'გამარჯობა' }],
      customerId: (await make.customer({ vendorId: id('house') })).id,
    });
    expect((await preview(direct.path, 'pdf')).bytes.toString('latin1')).not.toContain('Georgian');
  });
});

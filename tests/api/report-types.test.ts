import { describe, expect, test } from 'vitest';
import { nmapFile } from '../support/scans';
import { docxText, pdfText } from '../support/documents';
import { openPortal } from '../support/portal';
import { reporting } from '../support/reports';

const portal = await openPortal();
const { as, id, make } = portal;
const { must, read, finished, preview, further, deliver, sample, bothTexts } = reporting(portal);

const typeNamed = async (name: string) =>
  (await read('admin', '/reporttypes')).reportTypes.find((type: any) => type.name === name);
const sectionsOf = async (path: string) => (await read('engineer', `${path}/sections`)).sections;
const rulesOf = async (path: string) =>
  (await read('engineer', `${path}/checks?language=false`)).checks.map(({ rule }: any) => rule);
async function ofType(reportTypeId: string, options: object = {}) {
  const assessment = await make.assessment(options);
  await must('manager', assessment.path, { reportTypeId });
  return assessment;
}

describe('report types', () => {
  test('the service that was sold decides the type', async () => {
    const typeOf = async (key: string) => (await read('manager', `/assessments/${id(key)}`)).assessment.reportType.name;
    expect(
      await Promise.all(['alder-web.round1', 'dunmore-internal.round1', 'alder-external.round1'].map(typeOf)),
    ).toEqual(['Web and API', 'Internal network', 'General']);
    expect((await (await as('admin')).delete(`/reporttypes/${(await typeNamed('Mobile')).id}`)).body.message).toContain(
      'Mobile application test',
    );
  });

  test.each(['Web and API', 'Internal network', 'Red team', 'Cloud', 'Mobile'])(
    'the shipped type %s leaves no placeholder',
    async (name) => {
      const text = docxText(await sample(`docx&typeId=${(await typeNamed(name)).id}`));
      expect(text).toMatch(/Remediation roadmap.*SQL injection/);
      expect(text).not.toContain('{{');
    },
  );

  test('a type names references, severities and files, and what was approved keeps them', async () => {
    const { severities } = (await typeNamed('General')).look;
    const look = {
      referencePattern: 'WEB-{{number}}',
      fileNamePattern: '{{project}}/v{{version}}',
      hiddenFields: ['effort'],
      severities: { ...severities, high: { name: 'Severe', meaning: 'Bad.' } },
    };
    const { reportType } = await must('admin', '/reporttypes', { name: 'Ours', look });
    expect(
      (await (await as('admin')).post(`/reporttypes/${reportType.id}`, { look: { referencePattern: 'F' } })).status,
    ).toBe(400);
    const { findingField } = await must('admin', '/findingfields', {
      key: 'cause',
      label: 'Root cause',
      type: 'markdown',
      required: true,
    });
    await must('admin', '/findingfields', { key: 'tool', label: 'Tool', type: 'text', internal: true });
    const { path, id: assessmentId, signer, project } = await ofType(reportType.id);
    const finding = await make.finding(assessmentId, { severity: 'high', custom: { effort: 'low', tool: 'SECRET' } });
    for (const move of [`/findings/${finding.id}/ready`, `${path}/submit`])
      expect((await (await as('engineer')).post(move)).body.message).toContain('Root cause');
    await must('engineer', `/findings/${finding.id}`, { custom: { cause: 'A TODO for {{customer}}' } });
    expect(await rulesOf(path)).toContain('placeholder');
    await deliver(path);
    await must('admin', `/reporttypes/${reportType.id}`, { look: { severities, hiddenFields: [] } });
    await must('admin', `/findingfields/${findingField.id}`, { label: 'Renamed', required: false });

    const [pdf, docx] = [
      await finished(signer.id, path, 'reports', 'format=pdf'),
      await finished(signer.id, path, 'reports', 'format=docx'),
    ];
    expect(pdf.name).toBe(`${project.name} v1.pdf`);
    for (const text of [await pdfText(pdf.bytes), docxText(docx.bytes)]) {
      expect(text).toMatch(/WEB-001 .*Severe.*Root cause A TODO for [^{]/);
      expect(text).not.toMatch(/SECRET|Effort/);
    }
    const tracker = (await further(signer.id, path, 'tracker', 'csv')).bytes.toString();
    expect(tracker).toMatch(/Root cause[^]*Severe/);
    expect(tracker + (await further(signer.id, path, 'export', 'json')).bytes).not.toMatch(/SECRET|Tool|Renamed/);
    expect((await read(signer.id, `/findings/${finding.id}`)).finding.custom.cause).not.toContain('{{');
  });

  test('a type is copied, exported and imported with its fields', async () => {
    const { id: typeId, look } = await typeNamed('Red team');
    expect((await must('admin', `/reporttypes/${typeId}/duplicate`, {})).reportType).toMatchObject({
      name: 'Red team (2)',
      look,
    });
    const file = JSON.parse((await (await as('admin')).get(`/reporttypes/${typeId}/export`)).bytes.toString());
    const field = { ...file.fields[0], key: 'technique', label: 'Technique' };
    expect(await must('admin', '/reporttypes/import', { ...file, fields: [...file.fields, field] })).toMatchObject({
      reportType: { name: 'Red team (3)', look, design: { name: 'Formal' } },
      warnings: [expect.stringContaining('Technique')],
    });
    const clash = await (
      await as('admin')
    ).post('/reporttypes/import', { ...file, fields: [{ ...field, type: 'date' }] });
    expect(clash.body.message).toContain('Nothing was imported');
  });
});

describe('sections', () => {
  test('writers add, order and leave out sections, and each generated block shows the report’s own facts', async () => {
    const { path, id: assessmentId, projectId, assets } = await ofType((await typeNamed('Internal network')).id);
    await make.scan(projectId, nmapFile({ 'app.example.com': [445], '192.0.2.99': [23] }));
    const { reference } = await make.finding(assessmentId, {
      severity: 'high',
      locations: [{ assetId: assets[0].id }],
      custom: { likelihood: 'high', impactRating: 'low', effort: 'medium' },
    });
    const add = async (title: string, text: string, appendix = false) =>
      (await must('engineer', `${path}/sections`, { title, text, appendix })).section;
    const [tools, story] = [
      await add('Tools', 'Ours', true),
      await add('Story', '## Step\n\nFor {{customer}}, `{{customer}}`.\n\n{{severityChart}}'),
    ];
    const byKey = Object.fromEntries((await sectionsOf(path)).map((each: any) => [each.key, each]));
    await must('engineer', `${path}/sections/order`, { items: [story.id, byKey.methodology.id] });
    await (await as('engineer')).delete(`${path}/sections/${byKey.limitations.id}`);
    expect((await (await as('engineer')).delete(`${path}/sections/${byKey.findings.id}`)).status).toBe(409);
    expect(
      (await (await as('manager')).post(`${path}/sections/${tools.id}`, { text: 'Late', version: 99 })).body.section
        .text,
    ).toBe('Ours');

    for (const text of await bothTexts(path)) {
      expect(text).toMatch(/Story [\d.]* ?Step For [^{]+, \{\{customer}}\..*Methodology We took/);
      expect(text).toMatch(
        new RegExp(
          `High ${reference} .*Now ${reference} .* Medium .*app.example.com 445/tcp .*Authorized the test.*Appendix E: Tools Ours`,
        ),
      );
      expect(text).not.toMatch(/Limitations|192.0.2.99|Since the last round|by severity|Attack walkthrough/);
    }
  });

  test('what a writer has written outlasts a change of type', async () => {
    const { path } = await ofType((await typeNamed('Cloud')).id);
    const { id: sectionId } = (await sectionsOf(path)).find(({ key }: any) => key === 'paths');
    await must('engineer', `${path}/sections/${sectionId}`, { text: 'Ours' });
    await must('engineer', path, { reportTypeId: (await typeNamed('Mobile')).id });
    const sections = await sectionsOf(path);
    expect(sections.filter(({ isOwn }: any) => isOwn)).toMatchObject([{ title: 'Paths to more access', text: 'Ours' }]);
    expect(sections.map(({ key }: any) => key)).not.toContain('environment');
  });

  test('an unfilled placeholder blocks approval, as does a section that changed under the reviewer', async () => {
    const { path, findings } = await make.assessment({
      findings: [{ impact: 'On {{asset}}', evidence: '{{customer}} {{asset}}' }],
    });
    const { section } = await must('engineer', `${path}/sections`, {
      title: 'Ours',
      text: 'For {{custmer}}, and {{roadmap}}',
    });
    const { version } = (await must('engineer', `${path}/submit`)).assessment;
    const approve = async (more = {}) =>
      (await (await as('proofreader')).post(`${path}/review`, { approve: true, ...more })).body;
    expect((await approve()).checks.map(({ quote }: any) => quote).sort()).toEqual([
      '{{asset}}',
      '{{custmer}}',
      '{{roadmap}}',
    ]);
    await must('proofreader', `/findings/${findings[0].id}`, { impact: 'On it' });
    await must('engineer', `${path}/sections/${section.id}`, { text: 'For {{customer}}' });
    expect((await approve({ version })).changes).toMatchObject([{ field: `section.${section.key}` }]);
    expect(await approve()).toMatchObject({ success: true });
    expect((await read('engineer', `/findings/${findings[0].id}/revisions`)).revisions[0].evidence).toBe(
      '{{customer}} {{asset}}',
    );
  });

  test('a round starts from the last one’s texts, and tells what has changed since', async () => {
    const path = `/assessments/${id('alder-web.round4')}`;
    const { projectId } = (await read('manager', path)).assessment;
    await must('manager', `/projects/${projectId}/schedule`, {
      assessmentId: id('alder-web.round4'),
      startsOn: portal.day(),
      endsOn: portal.day(2),
      engineerIds: [id('engineer')],
    });
    await must('engineer', path, { limitations: 'Written early' });
    await must('customer-admin', `${path}/authorize`, { name: 'Signer' });
    expect((await must('engineer', `${path}/start`)).assessment).toMatchObject({
      executiveSummary: expect.stringContaining('We tested'),
      limitations: 'Written early',
    });
    expect((await sectionsOf(path)).find(({ key }: any) => key === 'accounts').text).toContain('test-user-a');
    expect(await rulesOf(path)).toContain('unchanged');
    const [carried] = (await read('engineer', `${path}/outline`)).outline;
    await must('engineer', `/findings/${carried.id}/record-retest`, { result: 'fixed' });
    await make.finding(id('alder-web.round4'), { title: 'Fresh' });
    expect(docxText((await preview(path, 'docx')).bytes)).toMatch(
      /round 3” of .*: 1 finding new, 4 findings still open, and 1 finding fixed.*Fresh \w+ New/,
    );
  });
});

import { existsSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { eq } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { imports } from '@server/schema/imports';
import { fileForm } from '../support/client';
import { dradisProject, PAST_PROJECTS, pwndocLibrary, sysreptorTemplates } from '../support/exports';
import { unique } from '../support/factories';
import { openPortal } from '../support/portal';

const portal = await openPortal();
const { as, make, runJobs } = portal;
const admin = await as('admin');

async function after(started: Promise<any>) {
  const { id } = (await started).import;
  await runJobs();
  return (await admin.read(`/imports/${id}`)).import;
}
const preview = (content: string | Uint8Array, fields = {}) =>
  after(admin.must('/imports', fileForm('export', content, fields)));
const commit = ({ id }: any, body = {}) => after(admin.must(`/imports/${id}/commit`, body));
const undo = ({ id }: any) => after(admin.must(`/imports/${id}/undo`));
const bring = async (content: string | Uint8Array, fields = {}) => commit(await preview(content, fields));
const templates = async (q: string) => (await admin.read(`/findingtemplates?q=${q}`)).findingTemplates;
const fieldNamed = async (label: string) =>
  (await admin.read('/findingfields?limit=1000')).findingFields.find((field: any) => field.label === label);

async function findingsOf({ projects }: any) {
  const { findings } = await admin.read(`/findings?projectId=${projects[0].id}`);
  return Promise.all(findings.map(async ({ id }: any) => (await admin.read(`/findings/${id}`)).finding));
}

test('a library is previewed, committed once however often it comes, and undone', async () => {
  const title = unique('XSS');
  const read = await preview(pwndocLibrary(title));
  expect(read).toMatchObject({ status: 'ready', format: 'pwndoc-library', summary: { templates: 1, images: 1 } });
  expect(await templates(title)).toEqual([]);

  const done = await commit(read);
  const [template] = await templates(title);
  expect(template).toMatchObject({
    severity: 'high',
    cvssScore: 7.5,
    language: 'en',
    references: '- <https://example.com/a_b>',
  });
  expect(template.description).toContain(
    '- first\n- second\n\n```\nGET /?q=<script>\n```\n\n![The page](/api/libraryimages/',
  );
  expect(template.translations.de.title).toBe(`${title} auf Deutsch`);
  expect(template.custom[(await fieldNamed('Remediation priority')).key]).toBe('Urgent');

  expect(await bring(pwndocLibrary(title))).toMatchObject({ status: 'done', skipped: 1 });
  expect((await admin.post(`/imports/${done.id}/commit`)).status).toBe(409);
  expect(await templates(title)).toHaveLength(1);

  expect(await undo(done)).toMatchObject({ status: 'ready', left: [] });
  expect(await templates(title)).toEqual([]);
  expect(await fieldNamed('Remediation priority')).toBeUndefined();
  await commit(done);
  expect(await templates(title)).toHaveLength(1);
});

test('an undo leaves a template that was edited, and lists it', async () => {
  const title = unique('Edited');
  const done = await bring(`Title,Severity\n${title} one,High\n${title} two,Low\n`);
  const [first] = await templates(title);
  await admin.must(`/findingtemplates/${first.id}`, { impact: 'Ours' });
  expect((await undo(done)).left).toMatchObject([{ recordId: first.id }]);
  expect(await templates(title)).toMatchObject([{ id: first.id }]);
});

test('a template’s image becomes the project’s own when it goes into a finding, in the language asked for', async () => {
  const title = unique('Bild');
  await bring(await sysreptorTemplates(title));
  const [template] = await templates(title);
  expect(template).toMatchObject({ title, severity: 'low', language: 'de-DE', tags: ['web'] });
  const { path } = await make.assessment();
  const engineer = await as('engineer');
  const { finding } = await engineer.must(`${path}/findings/insert`, { templateId: template.id, language: 'en-US' });
  expect(finding.title).toBe(`${title} in English`);
  const [, url] = /^!\[Bild]\((\/api\/uploads\/.+\/file)\)$/.exec(finding.description)!;
  expect((await engineer.get(url!)).headers['content-type']).toBe('image/png');
});

test('a rating that is no severity is asked about, and nothing is guessed', async () => {
  const title = unique('Ranked');
  const read = await preview(`Name;Risk\n${title} a;P1\n${title} b;Very High\n${title} c;\n`);
  expect(read.preview.unclearSeverities).toEqual(['P1', '']);
  expect((await admin.post(`/imports/${read.id}/commit`)).body.message).toContain('“P1”');
  await commit(read, { severities: { P1: 'medium' } });
  expect(await templates(title)).toMatchObject([
    { severity: 'medium' },
    { severity: 'critical' },
    { severity: 'info', tags: ['unrated'] },
  ]);
});

test.each(Object.entries(PAST_PROJECTS))('%s arrives closed, at its dates, once', async (format, write) => {
  const name = unique('Client');
  const file = await write(name);
  const done = await bring(file);
  expect(done).toMatchObject({ format, status: 'done', error: null, summary: { projects: 1, findings: 1 } });
  const [{ id }] = (await admin.read(`/assessments?projectId=${done.projects[0].id}`)).assessments;
  expect((await admin.read(`/assessments/${id}`)).assessment).toMatchObject({
    unbilled: false,
    ...{ stage: 'closed', startsOn: '2025-03-03', endsOn: '2025-03-07' },
    ...{ customer: { name }, executiveSummary: 'All **well**.' },
  });
  expect(await findingsOf(done)).toMatchObject([
    {
      ...{ title: 'Weak cipher', severity: 'high', publishedAt: expect.stringContaining('2025-03-07') },
      locations: [{ asset: { name: '192.0.2.7' }, place: expect.stringContaining('443') }],
    },
  ]);
  expect((await bring(file)).skipped).toBe(1);

  expect((await undo(done)).left).toEqual([]);
  expect((await admin.read(`/customers?q=${name}`)).count).toBe(0);
});

test('a chosen customer’s users get the findings and no mail, and never a tester’s guidance', async () => {
  const customer = await make.customer();
  const reader = await make.user(`/customers/${customer.id}/users`, ['customer-admin']);
  const before = (await portal.mailsTo(reader.email)).length;
  const done = await bring(await PAST_PROJECTS['ghostwriter-report']!('Another name'), { customerId: customer.id });
  const [{ id }] = await findingsOf(done);
  const shown = JSON.stringify(await (await as(reader.id)).read(`/findings/${id}`));
  expect(shown).toContain('{{ client }}');
  expect(shown).not.toContain('For testers');
  await portal.runRoutines();
  expect(await portal.mailsTo(reader.email)).toHaveLength(before);
});

test('Dradis: evidence links an issue to its host, and an unknown field is kept', async () => {
  const done = await bring(dradisProject(), { customerId: (await make.customer()).id });
  const [finding] = await findingsOf(done);
  expect(finding).toMatchObject({
    severity: 'medium',
    description: 'It is **weak**.',
    locations: [{ asset: { name: '192.0.2.7' } }],
  });
  expect(finding.evidence).toMatch(/```\nnmap -p 443\n```\n\n!\[Proof]\(\/api\/uploads\//);
  expect(finding.custom[(await fieldNamed('Ease')).key]).toBe('Hard');
});

test('a project that has been worked on since is not undone', async () => {
  const done = await bring(await PAST_PROJECTS['plextrac-report']!(unique('Client')));
  const [{ id }] = await findingsOf(done);
  await admin.must(`/findings/${id}/comments`, { text: 'Still there?' });
  expect((await undo(done)).left).toMatchObject([{ name: 'Spring test' }]);
  expect(await findingsOf(done)).toHaveLength(1);
});

test('the library and a project leave in archives that read back whole', async () => {
  const title = unique('Round');
  const first = await bring(pwndocLibrary(title));
  const [before] = await templates(title);
  const library = (await admin.get('/findingtemplates/archive')).bytes;
  await undo(first);
  const { count } = await admin.read('/findingtemplates');
  expect(await bring(library)).toMatchObject({ status: 'done', skipped: count });
  const { id: _id, createdAt: _at, ...wording } = before;
  expect(await templates(title)).toMatchObject([wording]);

  const source = await bring(await PAST_PROJECTS['sysreptor-project']!(unique('Client')));
  const archive = (await admin.get(`/projects/${source.projects[0].id}/archive`)).bytes;
  const copy = await bring(archive, { customerId: (await make.customer()).id });
  const [[{ reference, severity, custom, publishedAt }], [again]] = [await findingsOf(source), await findingsOf(copy)];
  expect(copy.summary).toMatchObject({ findings: 1, images: 1 });
  expect(again).toMatchObject({
    reference,
    severity,
    custom,
    publishedAt,
    locations: [{ asset: { name: '192.0.2.7' } }],
  });
  expect(Object.values(custom)).toEqual(['Payments']);
});

test('blacking out an imported screenshot drops the kept export, which holds the original', async () => {
  const done = await bring(await PAST_PROJECTS['sysreptor-project']!(unique('Client')));
  const kept = async () => (await portal.database.db.select().from(imports).where(eq(imports.id, done.id)))[0]!;
  const path = await portal.runtime.files.localPath((await kept()).storageKey!);
  const [, id] = /uploads\/([\w-]+)\/file/.exec(JSON.stringify(await findingsOf(done)))!;
  await admin.must(`/uploads/${id}/edit`, { marks: [{ kind: 'blackout', x1: 0, y1: 0, x2: 1, y2: 1 }] });
  expect([existsSync(path), (await kept()).storageKey]).toEqual([false, null]);
});

test('a checklist joins the library, and an assessment takes its steps once', async () => {
  const rows =
    'chapter_id,chapter_name,section_id,section_name,req_id,req_description,L\nV1,Input,V1.1,Basics,V1.1.10,Later,2\nV1,Input,V1.1,Basics,V1.1.2,Sooner,1\nTotal,,,,,,3\n';
  expect(await bring(rows)).toMatchObject({ format: 'asvs-csv', summary: { steps: 2 } });
  const [list] = (await admin.read('/checklists?q=ASVS')).checklists;
  expect(list).toMatchObject({
    credit: expect.stringContaining('CC BY-SA'),
    steps: [{ code: 'V1.1.2' }, { code: 'V1.1.10' }],
  });
  const [{ path }, engineer] = [await make.assessment(), await as('engineer')];
  const add = async (level?: number) =>
    (await engineer.must(`${path}/checklists`, { checklistId: list.id, level })).added;
  expect([await add(1), await add(), await add()]).toEqual([1, 1, 0]);
});

const aliases = Array.from(
  { length: 9 },
  (_, level) => `  l${level + 1}: &l${level + 1} [${Array(9).fill(`*l${level}`).join(',')}]`,
);

test.each<[string, string | Uint8Array, RegExp]>([
  ['multiplying aliases', `- details: [{title: Bomb}]\n  l0: &l0 [word]\n${aliases.join('\n')}`, /aliases multiply/],
  ['broken YAML', '- details:\n  - title: "Open\n- category: [', /not valid YAML at line/],
  ['JSON that is cut off', '{"flaws_array": [{"title": "A"', /not valid JSON, or is cut off/],
  ['an archive that is cut off', (await sysreptorTemplates('Cut')).subarray(0, 300), /damaged|cut off/],
  ['a design', gzipSync('{"format": "projecttypes/v2"}'), /is a design/],
  ['prose', 'Dear colleague', /no export that Sallyport knows/],
])('%s changes nothing and names its cause', async (_name, content, cause) => {
  const { count } = await admin.read('/findingtemplates');
  expect(await preview(content)).toMatchObject({ status: 'failed', error: expect.stringMatching(cause) });
  expect((await admin.read('/findingtemplates')).count).toBe(count);
});

test.each([
  ['CRLF', '\r\n'],
  ['CR', '\r'],
  ['spaces', '  \n'],
])('a MASTG test is read with %s at the end of its lines', async (name, end) => {
  const lines = ['---', 'platform: android', `title: Storage ${name}`, 'id: MASTG-TEST-0001', '---', 'Look', 'twice.'];
  expect(await bring(lines.join(end))).toMatchObject({ format: 'mastg-markdown', status: 'done' });
  const steps = (await admin.read('/checklists?q=MASTG')).checklists.flatMap((list: any) => list.steps);
  expect(steps.find(({ title }: any) => title === `Storage ${name}`).guidance).toMatch(/^Look *\ntwice\.$/);
});

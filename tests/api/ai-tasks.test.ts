import { expect, test } from 'vitest';
import { DAY_MS } from '@contract/constants';
import { openPortalWithModel } from '../support/ai';

const {
  as,
  make,
  clock,
  model,
  admin,
  engineer,
  use,
  run,
  record,
  report,
  reader,
  description,
  finding,
  publish,
  onFinding,
  onReport,
  aboutFinding,
  aboutProject,
  EDIT,
} = await openPortalWithModel();

test('a suggestion says what it changed and added, and nothing in it is fetched or saved', async () => {
  const pixel = `![x](${model.url}/pixel.png)`;
  model.answers(
    ({ material }) => `<think>Hm.</think>${material.replace('Cookie', 'Biscuit')}\n\nCVE-2020-9999 ${pixel}`,
  );
  const [{ text, lost, added }] = (await run(engineer, onFinding, EDIT)).texts;
  expect(text).toMatch(/^Quillon/);
  expect(lost).toEqual([{ kind: 'code', text: expect.stringContaining('Cookie: auth=c00kiec00kie') }]);
  expect(added.map((fact: any) => fact.text)).toEqual([pixel, 'CVE-2020-9999']);
  expect(model.sent).toHaveLength(1);
  expect((await engineer.read(`/findings/${finding.id}`)).finding.description).toBe(description);
});

test('a draft, a rating and an answer are read from their forms, and refused when off them', async () => {
  const draft = { task: 'draft', notes: 'bucket on 10.4.5.6' };
  model.answers('=== title\nOpen [[HOST_1]]\n=== description\nD\n\n=== impact\n77 files\n=== remediation\nR');
  expect((await run(engineer, onFinding, draft)).texts).toMatchObject([
    { field: 'title', text: 'Open 10.4.5.6' },
    { field: 'description', text: 'D' },
    { field: 'impact', added: [{ kind: 'figure', text: '77' }] },
    { field: 'remediation', text: 'R' },
  ]);
  const rating = (vector: string) =>
    `\`\`\`json\n${JSON.stringify({ cwe: 'CWE-284', cweReason: 'On [[HOST_1]]', vector, vectorReason: 'V' })}\n\`\`\``;
  model.answers(rating('CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N'));
  expect((await run(engineer, onFinding, { task: 'rating' })).rating).toMatchObject({
    cwe: 284,
    score: 7.5,
    severity: 'high',
    cweReason: 'On pay.quillon.example',
  });
  model.answers(rating('CVSS:3.1/AV:N'));
  expect((await run(engineer, onFinding, { task: 'rating' })).message).toMatch(
    /vector is not valid. The vector lacks AC/,
  );
  model.answers('Certainly!');
  for (const [path, body] of [
    [onFinding, draft],
    [onFinding, { task: 'rating' }],
    [onReport, { task: 'proofread' }],
  ] as const)
    expect((await run(engineer, path, body)).message).toMatch(/did not answer in the form/);

  model.answers('Close it [F-001]. Then see [F-002].');
  const { sources, texts } = await run(reader, aboutProject);
  expect(sources).toEqual([{ id: finding.id, reference: 'F-001', title: 'Open bucket' }]);
  expect(texts[0].added).toEqual([{ kind: 'identifier', text: 'F-002' }]);
});

test('proofreading offers comments that can be pinned as a model’s', async () => {
  model.answers(({ material }) => {
    const text = /=== text (\d+) \(F-001, description\)/.exec(material)![1];
    return JSON.stringify(['runs [[HOST_1]]', 'not there'].map((quote) => ({ text, quote, comment: 'Vague.' })));
  });
  const { comments, notes } = await run(engineer, onReport, { task: 'proofread' });
  expect(notes).toEqual(['Left out: 1 comment on words that are not in the report.']);
  const [{ place, ...comment }] = comments;
  expect(place).toBe('F-001, description');
  const { pin } = await engineer.must(`${report.path}/pins`, { ...comment, byModel: true });
  expect(pin).toMatchObject({
    findingId: finding.id,
    quote: 'runs pay.quillon.example',
    text: 'Vague.',
    byModel: true,
  });
});

test('the history keeps a model’s words apart from the typing before and after', async () => {
  const { id } = await make.finding(report.id);
  for (const [text, byModel] of [['A'], ['AB', true], ['ABC']]) {
    await engineer.must(`/findings/${id}`, { impact: text, autosave: true, byModel });
    await engineer.must(report.path, { executiveSummary: text, byModel });
  }
  const { revisions } = await engineer.read(`/findings/${id}/revisions`);
  const { changes } = await engineer.read(`${report.path}/changes`);
  const expected = [
    ['A', false],
    ['AB', true],
    ['ABC', false],
  ];
  expect(
    revisions
      .toReversed()
      .slice(1)
      .map((each: any) => [each.impact, each.byModel]),
  ).toEqual(expected);
  expect(changes.map((each: any) => [each.after, each.byModel])).toEqual(expected);
});

test('what is too long for the context is taken in parts, with every sentence sent', async () => {
  await use(undefined, { contextTokens: 4096 });
  const sentences = Array.from({ length: 400 }, (_each, index) => `Sentence ${index} is about the service.`);
  const long = sentences
    .map((sentence, index) => sentence + (index % 9 ? ' ' : '\n\n'))
    .join('')
    .trim();
  const { id, path } = await make.assessment();
  await make.finding(id, { description: long });
  const expectAllSent = () => {
    expect(sentences.filter((sentence) => !record().includes(sentence))).toEqual([]);
    for (const { system, user, body } of model.sent)
      expect((system + user).length / 3 + body.max_tokens).toBeLessThan(4096);
  };

  const text = `${long}\n\n\`\`\`\n${'GET /long\n'.repeat(600)}\`\`\`\n\nEnd.`;
  const edited = await run(engineer, `${path}/ai`, { task: 'grammar', text });
  expect([edited.shown, edited.texts[0].text]).toEqual([text, text]);
  expect(edited.notes).toEqual([
    expect.stringContaining(`${model.sent.length} parts`),
    expect.stringContaining('1 code block'),
  ]);
  expectAllSent();

  model.answers(({ system }) => (system.includes('Take notes') ? `Note ${model.sent.length}` : 'The summary.'));
  const summary = await run(engineer, `${path}/ai`, { task: 'summary' });
  expect(summary).toMatchObject({
    shown: 'The summary.',
    notes: [expect.stringContaining(`${model.sent.length - 1} parts`)],
  });
  expect(model.sent.at(-1)!.user).toMatch(/Note 1\n\nNote 2[^]*Totals: 1 finding/);
  expectAllSent();

  model.answers('[]');
  await run(engineer, `${path}/ai`, { task: 'proofread' });
  expectAllSent();
  model.answers(() => (model.sent.length > 1 ? { status: 429 } : '[]'));
  const { notes } = await run(engineer, `${path}/ai`, { task: 'proofread' });
  expect(notes[1]).toMatch(/not proofread from “F-001, description” on. .*limiting calls/);
});

test('with no model the briefing ranks by severity, asset criticality and deadline', async () => {
  await admin.must('/settings/ai', { provider: 'none' });
  const { assets } = await admin.must(`/projects/${report.projectId}/scope`, { targets: ['core.example.com'] });
  const core = assets.find(({ address }: any) => address === 'core.example.com');
  await admin.must(`/assets/${core.id}`, { criticality: 'critical' });
  const locations = [{ assetId: core.id }];
  const later = [
    await make.finding(report.id, { title: 'Low on the core', severity: 'low', locations }),
    await make.finding(report.id, { title: 'High and due later' }),
    await make.finding(report.id, { title: 'High on the core', locations }),
  ];
  clock.advance(DAY_MS);
  engineer.cookies = (await as('engineer')).cookies;
  admin.cookies = (await as('admin')).cookies;
  reader.cookies = (await as(report.signer.id)).cookies;
  await publish(...later.map(({ id }) => id));

  const { ai, ranking } = await reader.read(`/projects/${report.projectId}/briefing`);
  expect(ai).toBe('unset');
  expect(ranking.map(({ title }: any) => title)).toEqual([
    'High on the core',
    'Open bucket',
    'High and due later',
    'Low on the core',
  ]);
  expect((await reader.post(aboutProject)).body.code).toBe('ai-unset');
  expect(model.sent).toEqual([]);
});

test('calls are capped for the firm and for each company, and the count starts again the next day', async () => {
  const { calls } = (await admin.read('/settings/ai')).today;
  await use(undefined, { dailyCalls: calls + 2, dailyCallsPerCompany: 0 });
  const refused = await reader.post(aboutFinding);
  expect([refused.status, refused.body.message]).toEqual([429, expect.stringMatching(/^Your company’s limit/)]);
  await Promise.all([1, 2, 3, 4].map(() => engineer.post(onFinding, EDIT)));
  expect(model.sent).toHaveLength(2);
  expect((await engineer.post(onFinding, EDIT)).body.message).toMatch(
    /^The firm’s limit of \d+ AI calls a day is used up/,
  );
  clock.advance(DAY_MS);
  expect((await run(await as('engineer'), onFinding, EDIT)).texts).toHaveLength(1);
});

import { beforeEach, describe, expect, test } from 'vitest';
import { openPortalWithModel } from '../support/ai';
import { MODEL_KEY, modelStandIn, type Script } from '../support/services/model';

const {
  portal,
  clock,
  model,
  admin,
  engineer,
  use,
  run,
  record,
  customer,
  report,
  reader,
  description,
  finding,
  onFinding,
  onReport,
  aboutFinding,
  aboutProject,
  EDIT,
} = await openPortalWithModel();

const HIDDEN = [
  'Quillon',
  'Marsh',
  'Tessellate',
  'pay.quillon.example',
  'app.example.com',
  '10.4.5.6',
  'ops@',
  'Tr0ub4dor',
  'AKIAIOSFODNN7EXAMPLE',
  'c00kiec00kie',
  'OTHER-TEXT',
  'INTERNAL-NOTE',
];
const WRITERS_CALLS: [string, object][] = [
  [onFinding, EDIT],
  [onReport, { task: 'instruction', text: description, instruction: 'Leave out Quillon’s 10.4.5.6' }],
  [onFinding, { task: 'draft', notes: description }],
  [onFinding, { task: 'rating' }],
  [onReport, { task: 'summary' }],
  [onReport, { task: 'proofread' }],
];
const READERS_CALLS: [string, object][] = [
  [aboutProject, {}],
  [aboutFinding, {}],
  [aboutProject, { question: 'Is 10.4.5.6 safe?', earlier: [{ answer: description }] }],
  [aboutFinding, { question: 'Is Tr0ub4dor weak?' }],
];

describe.each(['openai-compatible', 'anthropic'])('with %s', (provider) => {
  beforeEach(async () => void (await use(provider)));

  test('what is sent is what the preview shows, and holds no secret, name, host or other record', async () => {
    for (const [path, body] of WRITERS_CALLS) {
      const { preview } = await engineer.must(path, { ...body, preview: true });
      model.answers();
      await run(engineer, path, body);
      expect(model.sent.map(({ system, user }) => ({ system, user }))).toEqual(preview.requests);
      expect(model.sent[0]!.path).toBe(provider === 'anthropic' ? '/v1/messages' : '/v1/chat/completions');
      expect(model.sent[0]!.body.tools).toBeUndefined();
      expect(model.sent[0]!.material).toMatch(/\[\[NAME_\d\]\] runs \[\[HOST_/);
      expect(model.sent[0]!.material).not.toContain('</material>');
      expect(HIDDEN.filter((value) => record().includes(value))).toEqual([]);
    }
  });

  test('a customer’s question sends published words alone', async () => {
    for (const [path, body] of READERS_CALLS) await run(reader, path, body);
    expect(model.sent.map(({ material }) => material.includes('Open bucket'))).toEqual([true, true, true, true]);
    expect([...HIDDEN, 'UNPUBLISHED'].filter((value) => record().includes(value))).toEqual([]);
    expect(model.sent[2]!.user).toMatch(/<conversation>[^]*on \[\[HOST_1\]\][^]*<request>\nIs \[\[HOST_1\]\] safe\?/);
  });

  test('no call is made for a customer who forbade AI', async () => {
    await reader.must(`/customers/${customer.id}`, { aiAllowed: false });
    for (const [path, body] of [...WRITERS_CALLS, ...READERS_CALLS])
      expect((await engineer.post(path, body)).body).toMatchObject({ code: 'ai-forbidden' });
    expect((await reader.post(aboutProject)).status).toBe(409);
    expect((await reader.read(`/projects/${report.projectId}/briefing`)).ai).toBe('forbidden');
    expect(model.sent).toEqual([]);
    await reader.must(`/customers/${customer.id}`, { aiAllowed: true });
  });

  test('an answer streams with its masks restored, and the call is audited with its tokens', async () => {
    clock.advance(1000);
    const { shown, texts } = await run(engineer, onFinding, EDIT);
    expect(shown).toBe(EDIT.text);
    expect(texts).toEqual([{ text: EDIT.text, lost: [], added: [] }]);
    expect((await admin.read('/aicalls?limit=1')).aiCalls[0]).toMatchObject({
      ...{ task: 'rewrite', outcome: 'done', inputTokens: 321, outputTokens: 45, isEstimate: false },
      ...{ recordId: finding.id, customer: { name: customer.name } },
    });
    const { auditEntries } = await admin.read('/auditentries?action=ai-call.done&limit=1');
    expect(auditEntries[0]).toMatchObject({
      customer: { id: customer.id },
      fields: ['321 tokens in', '45 tokens out'],
    });
  });

  test.each<[Script, RegExp]>([
    [{ status: 429 }, /limiting calls/],
    [{ status: 429, message: 'insufficient_quota' }, /budget .* is spent/],
    [{ status: 529 }, /overloaded or down/],
    [{ status: 400, message: 'prompt is too long' }, /check the context size/],
    [{ text: 'Half', ending: 'length' }, /cut off at its length limit/],
    [{ text: 'Half', ending: 'error' }, /broke off.*Overloaded/],
    [{ text: 'Half', ending: 'early' }, /broke off/],
    [{ text: 'Half', ending: 'drop' }, /broke off/],
    [{ text: 'No', ending: 'refusal' }, /declined/],
    [{ text: ' ' }, /empty answer/],
  ])('%j gives a clear message and no suggestion', async (script, message) => {
    model.answers(script);
    const outcome = await run(engineer, onFinding, EDIT);
    expect(outcome.message).toMatch(message);
    expect(outcome.texts).toBeUndefined();
    expect(model.sent).toHaveLength(1);
  });

  test('the test button shows the answer, or the refusal without the key', async () => {
    model.answers('I can.');
    expect((await admin.must('/settings/ai/test')).answer).toBe('I can.');
    await use(provider, { apiKey: 'a-wrong-key' });
    const { message } = (await admin.post('/settings/ai/test')).body;
    expect(message).toMatch(/check the API key. It said: 401 Wrong key/);
    expect(message).not.toContain('a-wrong-key');
  });
});

test('a silent model is hung up on, and a customer is not told where a dead one is', async () => {
  await use(undefined, { timeoutSeconds: 1 });
  model.answers({ text: 'Half', ending: 'hang' });
  expect((await run(engineer, onFinding, EDIT)).message).toBe('The model was silent for 1 s. Try again later.');
  await expect.poll(() => model.sent.every(({ isClosed }) => isClosed)).toBe(true);

  const dead = await modelStandIn();
  dead.close();
  await use(undefined, dead.settings());
  expect((await run(engineer, onFinding, EDIT)).message).toMatch(/could not be reached.*127\.0\.0\.1/);
  expect((await run(reader, aboutFinding)).message).toBe('The model could not be reached.');
});

test('the key is never shown, and does not follow the settings to another address', async () => {
  const shown = await admin.read('/settings/ai');
  expect(shown.hasKey).toBe(true);
  expect(JSON.stringify(shown)).not.toContain(MODEL_KEY);
  expect(
    (await admin.must('/settings/ai', { voice: 'Dry.', spelling: 'British', wordsToAvoid: 'leverage' })).hasKey,
  ).toBe(true);
  await run(engineer, onFinding, EDIT);
  expect(model.sent[0]!.system).toMatch(/Dry\.\nUse British English spelling. Words to avoid: leverage/);
  expect((await admin.post('/settings/ai', { baseUrl: 'ftp://127.0.0.1' })).body.fields).toHaveProperty('baseUrl');
  expect((await admin.must('/settings/ai', { baseUrl: `${model.url}/v2` })).hasKey).toBe(false);
});

test('people, phones, addresses and secrets are masked wherever the portal holds them', async () => {
  const [{ make }, manager] = [portal, await portal.as('manager')];
  const { id: customerId } = await make.customer({
    ...{ contactPhone: '+1 (555) 010-4477', address: '12 Larkspur Wharf\nEastwick EW4 2QT', taxId: 'GB 4411 9087' },
  });
  await admin.must(`/customers/${customerId}/contacts`, { name: 'Imke Okafor', phone: '+44 20 7946 0958' });
  const { id, path, signer, assets } = await make.assessment({ customerId, stage: 'scheduled' });
  const theirs = await portal.as(signer.id);
  await theirs.must(`${path}/authorize`, { name: 'Ruta Vasquez', emergencyContact: 'Call Odile Brandt, 0170 5550123' });
  await engineer.must(`${path}/start`);
  await manager.must(`/assets/${assets[0].id}`, { owner: 'Tobiah Lindqvist' });
  const { id: findingId } = await make.finding(id);
  await make.published(id, findingId);
  await theirs.must(`/findings/${findingId}/request-retest`, { credentials: 'qa-again / Marmal4de' });

  const held = [
    ...['Imke Okafor', 'Okafor, Imke', 'imke.okafor', 'Ruta Vasquez', 'Odile Brandt', 'Tobiah Lindqvist'],
    ...['020 7946 0958', '555.010.4477', '+49 170 5550123', '12 Larkspur Wharf', 'Eastwick EW4 2QT', 'GB 4411 9087'],
    ...['qa-again', 'Marmal4de'],
  ];
  const text = `We saw ${held.join(' and ')} in 2026, on port 8443.`;
  const { preview } = await engineer.must(`/findings/${findingId}/ai`, { task: 'rewrite', text, preview: true });
  const [{ user }] = preview.requests;
  expect(held.filter((value) => user.includes(value))).toEqual([]);
  expect(user).toContain(']] in 2026, on port 8443.');

  const question = 'Is it Marmal4de, or shall I ask Imke Okafor?';
  const asked = await theirs.must(`/findings/${findingId}/questions`, { question, preview: true });
  expect(asked.preview.requests[0].user).toMatch(/Is it Marmal4de, or shall I ask \[\[NAME_\d\]\]\?/);
});

test('a preview does not tell a customer who the other customers are, or a test credential', async () => {
  await reader.must(`/assets/${report.assets[0].id}`, { name: 'At Alder & Finch Bank' });
  const question = 'Do you test Alder & Finch Bank as qa-user?';
  const { preview } = await reader.must(aboutFinding, { question, preview: true });
  expect(preview.requests[0].user).toContain(question);
  expect(preview.destination).toBeNull();
  await reader.must(`/assets/${report.assets[0].id}`, { name: 'app.example.com' });
});

test.each([
  ['https://93.184.216.34/v1', 'unconsented'],
  ['https://[64:ff9b::a00:1]/v1', 'unconsented'],
  ['https://localhost/v1', 'ready'],
])('without consent, a model at %s is %s', async (baseUrl, state) => {
  // Only the state is read, so nothing is called.
  portal.runtime.config.outboundAllow.push('64:ff9b::/96');
  await use(undefined, { baseUrl });
  expect((await engineer.read(onFinding)).ai).toBe(state);
});

test('a hosted model gets a customer’s text only while their consent to that host is on record', async () => {
  await use(undefined, { isRelay: true });
  const path = `/customers/${customer.id}/aiconsent`;
  const host = new URL(model.url).host;
  async function expectRefusals() {
    model.answers();
    for (const [call, body] of [...WRITERS_CALLS, ...READERS_CALLS])
      expect((await engineer.post(call, body)).body).toMatchObject({ code: 'ai-unconsented' });
    expect(model.sent).toEqual([]);
  }
  await expectRefusals();
  expect(await reader.read(path)).toMatchObject({ host, consent: null });
  expect((await reader.post(path, { host: 'elsewhere.example' })).status).toBe(409);
  expect((await admin.post(path, { host })).body.fields).toHaveProperty('basis');
  await reader.must(path, { host });
  expect((await admin.read('/aiconsents')).aiConsents).toMatchObject([{ host, user: { id: report.signer.id } }]);
  expect((await run(engineer, onFinding, EDIT)).shown).toBe(EDIT.text);

  await use(undefined, { baseUrl: 'http://127.0.0.1:1/v1', isRelay: true });
  expect((await engineer.read(onFinding)).ai).toBe('unconsented');
  await use(undefined, { isRelay: true });
  await reader.delete(path);
  await expectRefusals();
  await use(undefined, { isRelay: false });
});

test('a model that refuses max_tokens is asked under the newer name, at once from then on', async () => {
  await use(undefined, { model: 'newer' });
  model.answers('I can.');
  model.traits.refusesMaxTokens = true;
  const { body } = await admin.post('/settings/ai/test');
  model.traits.refusesMaxTokens = false;
  expect(body.answer).toBe('I can.');
  expect(model.sent.map((call) => call.body.max_completion_tokens)).toEqual([undefined, 5461, 5461]);
});

test('testing the model finds out a server that cuts long requests without saying so', async () => {
  await use(undefined, { contextTokens: 16_384 });
  model.traits.contextTokens = 4096;
  expect((await admin.post('/settings/ai/test')).body.message).toMatch(/missed part.*OLLAMA_CONTEXT_LENGTH/);
  await use(undefined, { contextTokens: 4096 });
  expect((await admin.post('/settings/ai/test')).status).toBe(200);
  model.traits.contextTokens = Infinity;
});

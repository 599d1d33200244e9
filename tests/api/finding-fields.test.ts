import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { fileForm } from '../support/client';
import { openPortal } from '../support/portal';

const { as, make } = await openPortal();
const [admin, engineer, manager] = [await as('admin'), await as('engineer'), await as('manager')];
const define = async (key: string, type: string, more = {}) =>
  (await admin.must('/findingfields', { key, label: `Our ${key}`, type, ...more })).findingField;
const choices = [
  { value: 'a', label: 'First' },
  { value: 'b', label: 'Second' },
];
const fields: Record<string, any> = {};
for (const type of ['text', 'markdown', 'number', 'date', 'boolean']) fields[type] = await define(type, type);
for (const type of ['choice', 'choices']) fields[type] = await define(type, type, { choices });
fields.source = await define('source', 'markdown', { internal: true });
const VALUES = {
  text: 'Line',
  markdown: '**Bold**',
  number: 0,
  date: '2026-02-03',
  boolean: false,
  choice: 'a',
  choices: ['a', 'b'],
};

test('each value is checked against its field, and a change leaves the others alone', async () => {
  const { id } = await make.finding((await make.assessment()).id, { custom: VALUES, cwe: 79, otherCwes: [80] });
  const wrong = {
    text: 1,
    number: 'one',
    date: '2026-02-30',
    boolean: 'yes',
    choice: 'c',
    choices: 'a',
    unknown: 'x',
    description: 'x',
  };
  for (const [key, value] of Object.entries(wrong)) {
    const { status, body } = await engineer.post(`/findings/${id}`, { custom: { [key]: value } });
    expect([status, Object.keys(body.fields)]).toEqual([400, [`custom.${key}`]]);
  }
  const { finding } = await engineer.must(`/findings/${id}`, { custom: { text: null, choice: 'b' } });
  expect([finding.custom, finding.otherCwes]).toEqual([{ ...VALUES, text: undefined, choice: 'b' }, [80]]);
  const { revisions } = await engineer.read(`/findings/${id}/revisions`);
  expect(revisions.map(({ custom }: any) => custom.choice)).toEqual(['b', 'a']);
});

test('a customer reads, filters and exports the published values, and never an internal one', async () => {
  const { id: assessmentId, signer, projectId } = await make.assessment();
  const customer = await as(signer.id);
  const picture = await make.screenshot(assessmentId);
  const { id } = await make.finding(assessmentId, { custom: { ...VALUES, source: `SECRET ![](${picture.url})` } });
  await make.published(assessmentId, id);
  expect((await engineer.must(`/findings/${id}`, { custom: { source: `SECRET` } })).finding.hasUnpublishedChanges).toBe(
    false,
  );
  await engineer.must(`/findings/${id}`, { custom: { choice: 'b' } });

  expect((await customer.read(`/findings/${id}`)).finding.custom).toEqual(VALUES);
  expect((await customer.get(picture.url)).status).toBe(404);
  expect(JSON.stringify(await customer.read('/findingfields'))).not.toContain('source');
  const counts = async (query: string) =>
    Promise.all(
      [customer, engineer].map(async (who) => (await who.read(`/findings?projectId=${projectId}&${query}`)).count),
    );
  expect(await counts('custom=choice:a')).toEqual([1, 0]);
  expect(await counts('custom=choice:a&custom=choice:b&custom=choices:b&custom=boolean:false')).toEqual([1, 1]);
  expect(await counts('custom=source:SECRET')).toEqual([0, 1]);
  const exported = async (who: typeof customer) =>
    parse((await who.get(`/findings?projectId=${projectId}&export=csv`)).bytes, { bom: true, columns: true })[0];
  expect(await exported(customer)).toMatchObject({
    'Our choices': 'First; Second',
    'Our boolean': 'No',
    'Our number': '0',
  });
  expect(JSON.stringify(await exported(customer))).not.toMatch(/SECRET|source/);
  expect(await exported(engineer)).toMatchObject({ 'Our source': 'SECRET' });

  await admin.must(`/findingfields/${fields.text.id}`, { internal: true });
  expect((await customer.read(`/findings/${id}`)).finding.custom.text).toBeUndefined();
  expect((await admin.post(`/findingfields/${fields.text.id}`, { internal: false })).body.fields.internal).toContain(
    'firm alone',
  );
});

test('a template carries the values, without the customer and without internal ones', async () => {
  const { id: assessmentId, customer } = await make.assessment();
  const { id } = await make.finding(assessmentId, {
    custom: { markdown: `For ${customer.name}`, choice: 'b', source: 'SECRET' },
  });
  const { template } = await engineer.must(
    '/findingtemplates',
    (await engineer.read(`/findings/${id}/template`)).template,
  );
  expect(template.custom).toEqual({ markdown: 'For {{customer}}', choice: 'b' });
  const other = await make.assessment();
  const { finding } = await engineer.must(`${other.path}/findings/insert`, { templateId: template.id });
  expect(finding.custom).toEqual({ markdown: `For ${other.customer.name}`, choice: 'b' });
});

test('an import reads a column by the field’s name, as people fill it in', async () => {
  const { projectId } = await make.assessment();
  const csv = [
    'Finding,Risk,Date,CWE,Our choices,Our boolean,Our date,Our number',
    'Good,Low,2020-01-01,"CWE-79, 80","first, B",YES,3 Feb 2020,1.5',
    'Bad,Low,2020-01-01,,Third,,,',
  ].join('\n');
  const { rows } = (
    await manager.must(`/projects/${projectId}/findings/import`, fileForm('past.csv', csv, { commit: 'true' }))
  ).import;
  expect(rows[1].message).toBe('Our choices: “Third” is not First or Second.');
  expect((await manager.read(`/findings?projectId=${projectId}`)).findings).toMatchObject([
    { cwe: 79, otherCwes: [80], custom: { choices: ['a', 'b'], boolean: true, date: '2020-02-03', number: 1.5 } },
  ]);
});

test('no change to a field loses a value', async () => {
  const { id: assessmentId } = await make.assessment();
  const { id } = await make.finding(assessmentId, { custom: { choice: 'a' } });
  const path = `/findingfields/${fields.choice.id}`;
  for (const change of [{ type: 'text' }, { key: 'other' }, { choices: choices.slice(1) }, { label: 'impact' }])
    expect(Object.keys((await admin.post(path, change)).body.fields)).toEqual(Object.keys(change));
  expect((await admin.post('/findingfields', { key: 'status', label: 'Mine', type: 'text' })).status).toBe(400);
  expect((await admin.delete(path)).status).toBe(409);
  await admin.must(path, { retired: true });
  expect((await engineer.must(`/findings/${id}`, { title: 'Later' })).finding.custom).toEqual({ choice: 'a' });
  const fresh = await engineer.post(`/assessments/${assessmentId}/findings`, {
    title: 'New',
    severity: 'low',
    custom: { choice: 'a' },
  });
  expect(fresh.body.message).toContain('retired');
});

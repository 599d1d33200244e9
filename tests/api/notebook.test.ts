import { eq, like } from 'drizzle-orm';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { MINUTE_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { STARTER_CHECKLISTS } from '@server/modules/checklists/starter';
import { FIRST_TEMPLATES, LATER_TEMPLATES } from '@server/modules/templates/starter';
import { loadBlockData } from '@server/modules/reports/block-data';
import { systemContext } from '@server/platform/context';
import { commandWithoutSecrets } from '@server/platform/secret-shapes';
import { assessments } from '@server/schema/assessments';
import { checklists } from '@server/schema/checklists';
import { findingTemplates } from '@server/schema/desk';
import { fileForm } from '../support/client';
import { png, unique } from '../support/factories';
import { openPortal } from '../support/portal';
import { reporting, squeezed } from '../support/reports';

const portal = await openPortal();
const { as, id, make } = portal;
const { bothTexts, deliver } = reporting(portal);
const engineer = await as('engineer');
const addNote = async (path: string, body: object) =>
  (await engineer.must(`${path}/notes`, { title: 'Note', ...body })).note;
const stepOf = async (path: string, code: string, client = engineer) =>
  (await client.read(`${path}/steps?q=${code}`)).steps[0];
const tick = async (step: any, body: object) => (await engineer.must(`/steps/${step.id}/tick`, body)).step;
const titlesOf = async (path: string, query = '') =>
  (await engineer.read(`${path}/notebook?${query}`)).branches.map(({ title }: any) => title);

describe('the notebook', () => {
  test('is a tree that has no circle, and loses nothing when a note is deleted', async () => {
    const { path } = await make.assessment();
    await engineer.must(`${path}/notebook`);
    await engineer.must(`${path}/notebook`);
    expect(await titlesOf(path)).toEqual(['Access and accounts', 'Map', 'Leads', 'Dead ends']);
    const [map, roles] = await Promise.all(
      ['Map', 'Roles'].map(async (q) => (await engineer.read(`${path}/notes?q=${q}`)).notes[0]),
    );
    expect((await engineer.post(`/notes/${map.id}`, { parentId: roles.id })).body.fields).toHaveProperty('parentId');
    const [foreign] = (await engineer.read(`/assessments/${id('alder-external.round1')}/notes`)).notes;
    expect((await engineer.post(`/notes/${map.id}`, { parentId: foreign.id })).status).toBe(400);

    await engineer.must(`/notes/${roles.id}`, { text: 'The Crème account', version: roles.version });
    expect((await engineer.post(`/notes/${roles.id}`, { text: 'Older', version: roles.version })).status).toBe(409);
    expect(await titlesOf(path, 'q=creme')).toEqual(['Roles']);
    await engineer.delete(`/notes/${map.id}`);
    expect(await titlesOf(path)).toContain('Roles');
  });

  test('reaches no customer, partner, proofreader, report or export, but for what is copied into a finding', async () => {
    const { path, signer, customerId, projectId } = await make.assessment();
    const word = unique('hush');
    const shots = [];
    for (const width of [60, 70])
      shots.push(
        (await engineer.must(`${path}/uploads`, fileForm(`${width}.png`, await png(width), { notebook: 'true' })))
          .upload,
      );
    const [shown, kept] = shots;
    const note = await addNote(path, { title: word, text: `${word} ![](${kept.url}) ![Proof](${shown.url})` });
    await engineer.must(`${path}/logentries`, { summary: word });
    expect((await engineer.post(`${path}/uploads/${kept.id}`, { shared: true })).status).toBe(403);
    expect((await engineer.delete(`${path}/uploads/${kept.id}`)).status).toBe(409);
    await engineer.must(`${path}/findings/writeup`, {
      noteId: note.id,
      text: `![Proof](${shown.url})`,
      title: 'Copied',
      severity: 'low',
    });
    await deliver(path);
    await portal.runJobs();

    expect((await engineer.read(`/search?q=${word}`)).results.map(({ resource }: any) => resource).toSorted()).toEqual([
      'logentries',
      'notes',
    ]);
    for (const key of [signer.id, 'vendor-admin', 'sales', 'proofreader']) {
      const client = await as(key);
      expect((await client.read(`/search?q=${word}`)).results, key).toEqual([]);
      expect((await client.get(kept.url)).status, key).toBe(404);
    }
    expect((await (await as(signer.id)).get(shown.url)).status).toBe(200);
    const admin = await as('admin');
    const contentOf = async (from: string) =>
      Object.entries(unzipSync((await admin.get(from)).bytes))
        .flatMap(([name, bytes]) => [name, strFromU8(bytes, true)])
        .join();
    for (const from of [`/customers/${customerId}/export`, `/projects/${projectId}/archive`]) {
      const content = await contentOf(from);
      expect(content).toContain('60.png');
      expect(content).not.toMatch(new RegExp(`${word}|70\\.png`));
    }
  });
});

describe('the log', () => {
  test('tells who was testing at a time, and the customer once', async () => {
    const { path, signer } = await make.assessment();
    const began = portal.clock.now();
    const log = async (body: object) => (await engineer.must(`${path}/logentries`, body)).logEntry;
    const start = await log({ kind: 'start', source: '198.51.100.7', tellCustomer: true });
    expect((await log({ kind: 'start' })).id).toBe(start.id);
    expect(await log({ command: 'nmap -oX out.xml app.example.com' })).toMatchObject({
      source: '198.51.100.7',
      target: 'app.example.com',
      warning: '',
    });
    portal.clock.advance(20 * MINUTE_MS);
    await log({ kind: 'stop' });
    const testers = async (minutes: number) =>
      (await engineer.read(`${path}/testers?at=${addMilliseconds(began, minutes * MINUTE_MS)}`)).testers;
    expect([await testers(-1), await testers(5), await testers(21)]).toMatchObject([
      [],
      [{ source: '198.51.100.7' }],
      [],
    ]);
    expect((await engineer.read(`${path}/logentries?around=${began}`)).count).toBe(2);
    expect((await portal.mailsTo(signer.email)).filter(({ subject }) => subject!.startsWith('A tester'))).toHaveLength(
      1,
    );
  });

  test('warns of what the authorization does not cover, also after a correction, and lists what is left behind', async () => {
    const { path } = await make.assessment();
    const { logEntry, warnings } = await engineer.must(`${path}/logentries`, {
      command: 'curl https://other.example/x',
      leftBehind: 'A file',
    });
    expect(warnings).toEqual([expect.stringContaining('Not in the authorized scope: https://other.example')]);
    const entry = `/logentries/${logEntry.id}`;
    expect((await engineer.must(entry, { target: 'app.example.com' })).logEntry.warning).toBe('');
    expect((await engineer.must(entry, { at: '2020-01-01T10:00:00+01:00' })).logEntry.warning).toContain(
      'Nothing had been authorized',
    );
    expect((await engineer.post(entry, { at: '2999-01-01T00:00:00Z' })).status).toBe(400);
    const left = async () => (await engineer.read(`${path}/logentries?only=left-behind`)).count;
    expect(await left()).toBe(1);
    await engineer.must(entry, { isCleanedUp: true });
    expect(await left()).toBe(0);
  });

  test.each([
    ['nmap -p 22,443 -Pn 192.0.2.1', 'nmap -p 22,443 -Pn 192.0.2.1'],
    ["nxc smb 192.0.2.1 -u svc -p 'Two words'", 'nxc smb 192.0.2.1 -u svc -p [hidden]'],
    ['secretsdump.py corp/svc:Hunter2@192.0.2.1', 'secretsdump.py corp/svc:[hidden]@192.0.2.1'],
    ['curl -u admin:Hunter2 https://a.example:8443/x', 'curl -u admin:[hidden] https://a.example:8443/x'],
    [`psexec.py -hashes :${'a1'.repeat(16)} a@b`, 'psexec.py -hashes [hidden] a@b'],
  ])('a timeline prints “%s” without its secret', (command, printed) => {
    expect(commandWithoutSecrets(command)).toBe(printed);
  });
});

test('a timeline hides a credential that was handed over, wherever it stands', async () => {
  const { id: assessmentId, path, signer } = await make.assessment();
  const secret = 'https://app.example.com/login\nsvc / Marmal4de!';
  await (await as(signer.id)).must(`${path}/credentials`, { label: 'Tester', secret });
  const entry = { command: './spray app.example.com svc Marmal4de!', summary: 'Marmal4de! works' };
  await engineer.must(`${path}/logentries`, entry);
  const [assessment] = await portal.database.db.select().from(assessments).where(eq(assessments.id, assessmentId));
  const { timeline } = await loadBlockData(await systemContext(portal.runtime), assessment!, ['timeline']);
  expect(timeline).toMatchObject([{ command: './spray app.example.com svc [hidden]', summary: '[hidden] works' }]);
});

describe('checklists', () => {
  test('a failed step leads to its template and finding, and the report prints them with the timeline', async () => {
    const { path, signer } = await make.assessment();
    const step = await stepOf(path, 'WSTG-INPV-05');
    expect(
      await tick(step, { results: { 'app.example.com': 'failed', 'b.example': 'passed' }, ownerId: id('engineer') }),
    ).toMatchObject({ state: 'failed', owner: { id: id('engineer') } });
    expect((await engineer.post(`/steps/${step.id}/tick`, { ownerId: id('sales') })).status).toBe(400);
    const { findingTemplates: fitting } = await engineer.read(
      '/findingtemplates?stepCodes=WSTG-INPV-05&q=SQL injection',
    );
    const templateId = fitting.find(({ title }: any) => title === 'SQL injection').id;
    const note = await addNote(path, { text: 'The quote breaks it.' });
    const { finding } = await engineer.must(`${path}/findings/writeup`, {
      stepId: step.id,
      noteId: note.id,
      templateId,
    });
    expect(finding).toMatchObject({
      title: 'SQL injection',
      evidence: 'The quote breaks it.',
      locations: [{ asset: { name: 'app.example.com' } }],
    });

    const customer = await as(signer.id);
    expect(await stepOf(path, 'WSTG-INPV-05', customer)).toEqual(expect.not.objectContaining({ state: 'failed' }));
    expect(JSON.stringify(await customer.read(`${path}/steps?limit=1000`))).not.toMatch(/"failed"|F-001/);
    expect((await customer.read(`${path}/steps?state=failed`)).count).toBe(0);

    await engineer.must(`${path}/logentries`, { command: 'sqlmap --password Hunter22', technique: 't1190' });
    await engineer.must(`${path}/logentries`, { summary: 'Only for us', isPrinted: false });
    await engineer.must(`${path}/sections`, { title: 'Timeline', text: '{{timeline}}', appendix: true });
    for (const text of (await bothTexts(path)).map(squeezed)) {
      for (const words of [
        'WSTG-INPV-05: failed, F-001',
        'b.example: passed',
        'WSTG-INPV-06: not tested',
        'ATT&CK T1190',
        'sqlmap --password [hidden]',
      ])
        expect(text.replaceAll('&amp;', '&')).toContain(squeezed(words));
      expect(text).not.toMatch(/Hunter22|Onlyforus/);
    }
  });

  test('steps can be removed until they are someone’s work, and a later one still goes last', async () => {
    const { path } = await make.assessment();
    const steps = async () => (await engineer.read(`${path}/steps?limit=1000`)).steps;
    const all = await steps();
    await tick(all[5], { state: 'passed' });
    await tick(all[9], { note: 'Half done' });
    await engineer.must(`${path}/steps/remove`, { ids: all.map((step: any) => step.id) });
    await engineer.must(`${path}/steps`, { text: 'Ours' });
    expect(await steps()).toMatchObject([{ id: all[5].id }, { id: all[9].id }, { text: 'Ours' }]);
  });

  test('each shipped template names steps that a shipped checklist has', () => {
    const codes = STARTER_CHECKLISTS.flatMap(({ steps }) => steps.map(({ code }) => code));
    const templates = [...FIRST_TEMPLATES, ...LATER_TEMPLATES];
    expect(
      templates.filter(({ stepCodes }) => !stepCodes!.some((code) => codes.includes(code))).map(({ title }) => title),
    ).toEqual([]);
    expect(new Set(templates.map(({ title }) => title)).size).toBe(124);
  });

  test('a firm is offered the templates and checklists that it lacks, once, and its own words stay', async () => {
    const [{ db }, manager] = [portal.database, await as('manager')];
    await db.delete(findingTemplates).where(like(findingTemplates.title, 'The app %'));
    await db.delete(checklists).where(eq(checklists.name, 'Cloud'));
    const isOurs = eq(findingTemplates.title, 'Open redirect');
    await db.update(findingTemplates).set({ impact: 'Ours', stepCodes: [], importKey: null }).where(isOurs);
    const { templates, checklists: lists } = await manager.read('/starters');
    expect([templates.length, lists]).toEqual([3, ['Cloud']]);
    await Promise.all([1, 2].map(() => manager.must('/starters', { templates, checklists: lists })));
    const [added, ...others] = (await manager.read(`/findingtemplates?q=${templates[0]}`)).findingTemplates;
    await manager.must(`/findingtemplates/${added.id}`, { title: 'Renamed' });
    expect([others, await manager.read('/starters')]).toMatchObject([[], { templates: [], checklists: [] }]);
    expect(await db.select().from(findingTemplates).where(isOurs)).toMatchObject([
      { impact: 'Ours', stepCodes: ['WSTG-CLNT-04'] },
    ]);
  });
});

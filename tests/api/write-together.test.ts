import { eq } from 'drizzle-orm';
import { afterEach, expect, test } from 'vitest';
import { setFragment } from '@contract/editor/fragments';
import { WRITING_LIMITS, type DocumentName } from '@contract/shared-documents';
import { sharedDocuments, sharedUpdates } from '@server/schema/shared-documents';
import { XmlText } from 'yjs';
import { openPortal } from '../support/portal';
import { openTab, type Tab } from '../support/writing';

const portal = await openPortal();
const { as, id, make, database } = portal;
const url = await portal.app.listen({ host: '127.0.0.1', port: 0 });
const assessmentId = id('alder-external.round1');
const report = `/assessments/${assessmentId}`;
const manager = await as('manager');
const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 15_000 });
const tabs: Tab[] = [];
afterEach(() => tabs.splice(0).forEach((tab) => tab.close()));

async function connect(who: string, name: DocumentName, userId = who.length === 36 ? who : id(who)) {
  const client = await as(who);
  const tab = openTab(url, { userId, cookie: `sallyport_session=${client.cookies.sallyport_session}` }, name);
  tabs.push(tab);
  return { ...tab, client };
}
async function open(who: string, name: DocumentName) {
  const tab = await connect(who, name);
  await tab.loaded;
  return tab;
}
async function newFinding(values: object) {
  const finding = await make.finding(assessmentId, values);
  const path = `/findings/${finding.id}`;
  return { ...finding, path, name: `finding:${finding.id}`, stored: async () => (await manager.read(path)).finding };
}

test('opening changes nothing, and typing changes only its own block', async () => {
  const rest = '* one\n* __two__\n\n```http\nGET / HTTP/1.1 \r\n\r\r\n```';
  const finding = await newFinding({ description: `First\n\n\n\n${rest}` });
  const tab = await open('engineer', finding.name);
  await tab.document.flush();
  expect(await finding.stored()).toMatchObject({ version: finding.version, description: finding.description });

  tab.type('description', ' words\0');
  await tab.document.flush();
  expect((await finding.stored()).description).toBe(`First words\ufffd\n\n${rest}`);
  expect((await manager.read(`${finding.path}/revisions`)).revisions[0].author.id).toBe(id('engineer'));
  expect(await database.db.$count(sharedUpdates)).toBe(0);
});

test('a write from the API appears live, and one from before the typing is refused', async () => {
  const finding = await newFinding({ description: 'One\n\nTwo' });
  const tab = await open('engineer', finding.name);
  await manager.must(finding.path, { description: 'One\n\nTwo\n\nThree', title: 'Renamed' });
  await eventually(() => tab.read('description')).toBe('One\n\nTwo\n\nThree');
  expect(tab.document.doc.getText('title').toString()).toBe('Renamed');

  const { version } = await finding.stored();
  tab.type('description', ' typed');
  await eventually(() => tab.document.outbox.entries).toEqual([]);
  const stale = await manager.post(finding.path, { version, description: 'Replaced' });
  expect([stale.status, stale.body.finding.description]).toEqual([409, 'One typed\n\nTwo\n\nThree']);
});

test.each(['before', 'after'])('words typed %s their paragraph is removed, unseen, are put back', async (when) => {
  const finding = await newFinding({ description: 'Stays\n\nGoes\n\nLast' });
  const [typist, remover] = [await open('engineer', finding.name), await open('manager', finding.name)];
  const [offline, online] = when === 'before' ? [remover, typist] : [typist, remover];
  offline.socket.disconnect();
  typist.type('description', 'Unseen', 1);
  remover.fragment('description').delete(1);
  await online.document.flush();
  offline.socket.connect();
  await eventually(async () => (await finding.stored()).description).toBe('Stays\n\nUnseen\n\nLast');
  for (const tab of [typist, remover]) await eventually(() => tab.read('description')).toBe('Stays\n\nUnseen\n\nLast');
});

test('a refused field holds up no other, and whoever replaces a value unseen is told', async () => {
  const finding = await newFinding({ category: 'Old' });
  const tab = await open('engineer', finding.name);
  tab.document.setValue('rating', { cvssVector: 'CVSS:3.1/AV:Q', severity: 'low', severityReason: '' });
  tab.type('impact', 'Saved.');
  tab.fragment('evidence').push([new XmlText('outside any block')]);
  await tab.document.flush();
  expect(tab.document.standing.problems.evidence).toMatch(/cannot be saved/);
  tab.fragment('evidence').delete(tab.fragment('evidence').length - 1);
  await tab.document.flush();
  expect([tab.document.state, (await finding.stored()).impact]).toEqual(['refused', expect.stringContaining('Saved.')]);
  expect((await manager.read(`${report}/suggestededits`)).unsaved).toMatchObject([
    { findingId: finding.id, field: 'rating' },
  ]);

  tab.socket.disconnect();
  tab.document.setValue('category', 'Mine');
  await manager.must(finding.path, { category: 'Theirs' });
  tab.socket.connect();
  await eventually(async () => (await finding.stored()).category).toBe('Mine');
  expect(tab.document.standing.replaced).toEqual({ category: 'Theirs' });

  await manager.delete(finding.path);
  await eventually(() => database.db.$count(sharedDocuments, eq(sharedDocuments.recordId, finding.id))).toBe(0);
});

test('a suggestion reaches the record only when it is accepted, and outlasts the masking of a secret', async () => {
  const finding = await newFinding({ description: 'Teh login with password=hunter2hunter2 is open.' });
  const tab = await open('manager', finding.name);
  const fix = (body: object) =>
    manager.must(`${report}/fixes`, { findingId: finding.id, field: 'description', ...body });
  await fix({ quote: 'Teh', replacement: 'The' });
  await eventually(() => tab.fragment('description').toString()).toContain('insertion');
  setFragment(tab.fragment('impact'), 'Not wanted.', { author: 'Ann' });
  await tab.document.flush();
  expect(await finding.stored()).toMatchObject({ version: finding.version });

  await fix({ quote: 'hun' });
  await eventually(() => tab.read('description')).toBe('Teh login with password=•••••••• is open.');
  const [row] = await database.db.select().from(sharedDocuments).where(eq(sharedDocuments.recordId, finding.id));
  expect(Buffer.from(row!.state, 'base64').toString() + JSON.stringify(row!.fields)).not.toContain('hunter2');

  const waiting = async () => (await manager.read(`${report}/suggestededits`)).suggestions;
  const all = await waiting();
  for (const [field, accept] of Object.entries({ description: true, impact: false }))
    await manager.must(`${report}/suggestededits`, {
      accept,
      ids: all.filter((each: any) => each.field === field).map((each: any) => each.id),
    });
  expect(await finding.stored()).toMatchObject({
    description: 'The login with password=•••••••• is open.',
    impact: finding.impact,
  });
  expect(await waiting()).toEqual([]);
});

test('only its writers open a document, and that ends with the place on the team or the sign-in', async () => {
  const finding = await newFinding({});
  const turnedAway = async (who: string, userId?: string) => {
    const { socket } = await connect(who, finding.name, userId);
    return new Promise((resolve) => socket.once('connect_error', ({ message }) => resolve(message)));
  };
  for (const who of ['sales', 'customer-admin']) expect(await turnedAway(who)).toBe('Your role does not allow this.');
  expect(await turnedAway('manager', id('engineer'))).toBe('signed-out');
  expect((await open('proofreader', finding.name)).document.standing.refusal).toBe('This finding was not found.');
  expect((await open('proofreader', `report:${assessmentId}`)).document.standing.isLoaded).toBe(false);

  const user = await make.user('/users', ['engineer']);
  await manager.must(`/projects/${finding.projectId}/team`, { userId: user.id });
  const [member, other] = [await open(user.id, finding.name), await open('manager', finding.name)];
  await manager.delete(`/projects/${finding.projectId}/team/${user.id}`);
  await eventually(() => member.document.standing.refusal).toBe('This finding was not found.');
  other.type('impact', 'Later');
  await other.document.flush();
  expect(member.read('impact')).not.toContain('Later');
  expect(await member.socket.emitWithAck('update', finding.name, new Uint8Array(2), false)).toMatchObject({
    ok: false,
  });

  await other.client.must('/auth/logout');
  await eventually(() => other.socket.connected).toBe(false);
});

test('a reader cannot write, and an update that is damaged, too large or too soon is not taken', async () => {
  const name = `template:${(await manager.read('/findingtemplates')).findingTemplates[0].id}` as const;
  const [reader, writer] = [await open('proofreader', name), await open('engineer', name)];
  const send = ({ socket }: Tab, update: unknown) => socket.emitWithAck('update', name, update, false);
  expect((await send(reader, new Uint8Array(2))).refusal).toMatch(/not open to you/);
  expect((await send(writer, Uint8Array.of(9, 9, 9))).refusal).toMatch(/damaged/);
  expect((await send(writer, new Uint8Array(WRITING_LIMITS.updateBytes + 1))).refusal).toMatch(/8 MB/);
  const answers = await Promise.all(
    Array.from({ length: 5 * WRITING_LIMITS.messagesPerSecond }, () => send(writer, 'x')),
  );
  expect(answers.some(({ retryInMs }) => retryInMs > 0)).toBe(true);
});

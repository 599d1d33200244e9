import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { eq } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { DAY_MS } from '@contract/constants';
import { stepsOf } from '@server/modules/assessments';
import { credentials } from '@server/schema/preparation';
import { fileForm } from '../support/client';
import { pdfText } from '../support/documents';
import { openPortal } from '../support/portal';

const portal = await openPortal();
const { as, id, make, day, clock, database } = portal;
const read = async (who: string, path: string) => (await as(who)).read(path);
const must = async (who: string, path: string, body?: unknown) => (await as(who)).must(path, body);
const post = async (who: string, path: string, body?: unknown) => (await as(who)).post(path, body);

describe('repeats', () => {
  test('a request that is sent twice makes one record', async () => {
    const { path, projectId, customerId } = await make.assessment();
    const manager = await as('manager');
    for (const [call, name, body] of [
      [`${path}/actionitems`, 'actionItem', { title: 'Twice' }],
      [`${path}/statusupdates`, 'statusUpdate', {}],
      [`${path}/credentials`, 'credential', { label: 'Twice', secret: 'sample' }],
      [`/projects/${projectId}/assessments`, 'assessment', {}],
      [`/customers/${customerId}/projects`, 'project', { name: 'Twice' }],
      ['/bookings', 'booking', { kind: 'leave', userId: id('engineer'), startsOn: day(200), endsOn: day(200) }],
    ] as const) {
      const [first, second] = await Promise.all([manager.must(call, body), manager.must(call, body)]);
      expect(second[name].id, call).toBe(first[name].id);
    }
  });
});

describe('before the test', () => {
  test('an asset added after signing is not authorized until a new signature, and each signature is kept as a PDF', async () => {
    const { path, projectId, signer } = await make.assessment();
    const { assets } = await must('manager', `/projects/${projectId}/scope`, { targets: ['new.example.com'] });
    expect((await read('engineer', path)).assessment).toMatchObject({
      authorized: false,
      unauthorizedAssetIds: [assets[0].id],
    });
    await must(signer.id, `${path}/authorize`, { name: 'Second Signer', exclusions: 'No <b>DoS</b> #{1}' });
    await portal.runJobs();
    const { assessment } = await read(signer.id, path);
    expect(assessment).toMatchObject({ authorized: true, unauthorizedAssetIds: [] });
    const textOf = async ({ url }: any) => pdfText((await (await as(signer.id)).get(url)).bytes);
    expect(await textOf(assessment.signatures[0])).toMatch(/new\.example\.com.*No <b>DoS<\/b> #\{1\}.*Second Signer/);
    expect(await textOf(assessment.signatures[1])).not.toContain('new.example.com');
  });

  test('a signed paper lets testing start, reaches the customer and cannot be deleted', async () => {
    const { path, signer } = await make.assessment({ stage: 'scheduled' });
    const { upload } = await must('manager', `${path}/uploads`, fileForm('paper.txt', 'Signed'));
    await must('manager', `${path}/authorize/paper`, { name: 'Signer', uploadId: upload.id });
    await must('engineer', `${path}/start`);
    expect((await (await as(signer.id)).get(upload.url)).status).toBe(200);
    expect((await (await as('manager')).delete(`${path}/uploads/${upload.id}`)).status).toBe(409);
  });

  test("credentials reach the project's engineers alone, each view is logged, and closing erases them", async () => {
    const { path, signer, id: assessmentId } = await make.assessment({ stage: 'delivered' });
    const secret = 'sample-secret-of-the-test';
    const { credential } = await must(signer.id, `${path}/credentials`, { label: 'Login', secret });
    const stored = () => database.db.select().from(credentials).where(eq(credentials.assessmentId, assessmentId));
    expect(JSON.stringify([credential, await stored()])).not.toContain(secret);
    const reveal = `/credentials/${credential.id}/reveal`;
    for (const who of [
      'admin',
      'manager',
      'sales',
      'second-engineer',
      'proofreader',
      'vendor-admin',
      'other-customer-admin',
      signer.id,
    ]) {
      expect([403, 404], who).toContain((await post(who, reveal)).status);
      expect((await (await as(who)).get(`${path}/credentials`)).bytes.toString()).not.toContain(secret);
    }
    expect((await must('engineer', reveal)).secret).toBe(secret);
    expect((await read(signer.id, `${path}/credentials`)).credentials[0].views).toMatchObject([
      { name: 'Elena Varga' },
    ]);
    await must('manager', `${path}/close`);
    expect(await stored()).toEqual([]);
    expect((await post('engineer', reveal)).status).toBe(404);
    expect((await post(signer.id, `${path}/credentials`, { label: 'Late', secret })).status).toBe(409);
  });

  test('the methodology becomes a checklist, of which a partner sees only the share done', async () => {
    expect(stepsOf('Intro\n\n- One `a`\n  - Two\n\n1. Three')).toEqual(['One a', 'Two', 'Three']);
    expect(stepsOf('One\n\nTwo')).toEqual(['One', 'Two']);
    const { path, signer } = await make.assessment();
    const { steps } = await read(signer.id, `${path}/steps`);
    await must('engineer', `/steps/${steps[0].id}/tick`, { state: 'done' });
    expect((await read('vendor-admin', path)).assessment.checklist).toEqual({ done: 1, total: 115 });
  });
});

describe('during the test', () => {
  test('ending a status update publishes its findings, once they are ready', async () => {
    const { path, signer, findings, projectId } = await make.assessment({ findings: [{ title: 'As published' }, {}] });
    const update = `/statusupdates/${(await must('engineer', `${path}/statusupdates`, { summary: 'Day one' })).statusUpdate.id}`;
    await must('engineer', `${update}/findings`, { findingId: findings[0].id, details: 'Fix it first' });
    const foreign = id(`${id('alder-external.round1')}.oldTls`);
    expect((await post('engineer', `${update}/findings`, { findingId: foreign })).status).toBe(404);
    expect(await post('engineer', `${update}/end`)).toMatchObject({
      status: 409,
      body: { message: expect.stringContaining('F-001') },
    });
    expect((await read(signer.id, `${path}/statusupdates`)).count).toBe(0);

    await must('engineer', `/findings/${findings[0].id}/ready`);
    await must('engineer', `${update}/end`);
    await must('engineer', `/findings/${findings[0].id}`, { title: 'In progress' });
    expect((await read(signer.id, update)).statusUpdate.findings).toMatchObject([
      { title: 'As published', details: 'Fix it first' },
    ]);
    expect((await read(signer.id, `/findings?projectId=${projectId}`)).count).toBe(1);
    expect((await post('engineer', update, { summary: 'Changed' })).status).toBe(409);
  });

  test("the customer's admin is asked to sign new dates and targets, and nothing that is already signed", async () => {
    const {
      id: assessmentId,
      projectId,
      startsOn,
      endsOn,
      path,
      signer,
    } = await make.assessment({ stage: 'scheduled' });
    const requests = async () =>
      (await portal.mailsTo(signer.email)).filter(({ subject }) => subject?.startsWith('Please authorize'));
    expect((await requests()).at(-1)?.text).toContain(`/app${path}`);
    const { length } = await requests();
    await must(signer.id, `${path}/authorize`, { name: 'Signer' });
    const engineerIds = [portal.id('second-engineer')];
    await must('manager', `/projects/${projectId}/schedule`, { assessmentId, startsOn, endsOn, engineerIds });
    expect(await requests()).toHaveLength(length);
    await must('manager', `/projects/${projectId}/scope`, { targets: ['more.example.com'] });
    expect(await requests()).toHaveLength(length + 1);
  });

  test("a customer's hold is mailed to the team", async () => {
    const { path, signer } = await make.assessment();
    await must(signer.id, `${path}/hold`, { reason: 'Checkout is down' });
    for (const who of ['engineer', 'manager']) {
      const mail = (await portal.mailsTo(portal.account(who).email)).findLast(({ subject }) =>
        subject?.startsWith('Stop testing now'),
      );
      expect(mail?.text).toContain('Checkout is down');
    }
    expect((await read('vendor-admin', path)).assessment).not.toHaveProperty('hold');
  });

  test('a rejected report keeps its reason, and the customer keeps the last report during a correction', async () => {
    const { path, signer } = await make.assessment({ stage: 'draft' });
    const [draft] = (await read('proofreader', `${path}/reports`)).reports;
    await must('proofreader', `${path}/reports/${draft.id}/reject`, { reason: 'No summary' });
    expect((await read('engineer', `${path}/reports`)).reports).toMatchObject([
      { review: { approved: false, reason: 'No summary' } },
    ]);
    const deliver = async () => {
      await must('engineer', `${path}/submit`);
      await must('proofreader', `${path}/review`, { approve: true });
    };
    const current = async () => {
      await portal.runJobs();
      return (await read(signer.id, `${path}/reports?format=pdf&superseded=false`)).reports;
    };
    await deliver();
    await must('manager', `${path}/correct`, { reason: 'Wrong host' });
    const [first] = await current();
    expect(first).not.toHaveProperty('review');
    await deliver();
    expect((await current()).map((report: any) => report.id === first.id)).toEqual([false]);
  });

  test('an upload that breaks off, or is deleted, leaves nothing behind', async () => {
    const { path } = await make.assessment();
    const filesIn = (folder: string) =>
      readdirSync(join(portal.dataDir, folder), { recursive: true, withFileTypes: true }).filter((entry) =>
        entry.isFile(),
      ).length;
    const [before, engineer] = [filesIn('files'), await as('engineer')];
    const sending = request(`${await portal.app.listen({ port: 0, host: '127.0.0.1' })}/api${path}/uploads`, {
      method: 'POST',
      headers: {
        cookie: `sallyport_session=${engineer.cookies.sallyport_session}`,
        'x-requested-with': 'tests',
        'content-type': 'multipart/form-data; boundary=x',
      },
    }).on('error', () => undefined);
    sending.write(
      `--x\r\nContent-Disposition: form-data; name="file"; filename="half.bin"\r\n\r\n${'a'.repeat(200_000)}`,
    );
    await expect.poll(() => filesIn('scratch')).toBe(1);
    sending.destroy();
    await expect.poll(() => readdirSync(join(portal.dataDir, 'scratch/portal'))).toEqual([]);
    const { upload } = await engineer.must(`${path}/uploads`, fileForm('whole.txt', 'Whole'));
    await engineer.delete(`${path}/uploads/${upload.id}`);
    expect([filesIn('files'), (await engineer.read(`${path}/uploads`)).count]).toEqual([before, 0]);
  });
});

test("a removed engineer's open action items go to their successor", async () => {
  const { path, projectId } = await make.assessment();
  const leaver = await make.user('/users', ['engineer']);
  await must('manager', `/projects/${projectId}/team`, { userId: leaver.id });
  await must('manager', `${path}/actionitems`, { title: 'Call back', ownerId: leaver.id });
  expect((await read('admin', `/users/${leaver.id}/work`)).work).toContainEqual({
    noun: 'action item',
    goesTo: 'engineer',
    count: 1,
  });
  await (await as('admin')).delete(`/users/${leaver.id}`, { engineerId: id('second-engineer') });
  expect((await read('second-engineer', `${path}/actionitems?completed=false`)).actionItems).toMatchObject([
    { ownerId: id('second-engineer') },
  ]);
});

describe('as days pass', () => {
  test('a subcontractor loses the project, its credentials and its bookings on their end date', async () => {
    const { path, projectId, signer, id: assessmentId } = await make.assessment();
    const { credential } = await must(signer.id, `${path}/credentials`, { label: 'Login', secret: 'sample' });
    const { warnings } = await must('manager', `/projects/${projectId}/team`, {
      userId: id('engineer'),
      endsOn: day(1),
    });
    expect(warnings).toEqual([expect.stringContaining('still booked')]);
    const reach = async () => {
      const engineer = await as('engineer');
      const replies = [
        await engineer.get(`/projects/${projectId}`),
        await engineer.post(`${path}/statusupdates`),
        await engineer.post(`/credentials/${credential.id}/reveal`),
      ];
      return [
        ...replies.map(({ status }) => status),
        (await engineer.read(`/bookings?assessmentId=${assessmentId}`)).count,
      ];
    };
    expect(await reach()).toEqual([200, 200, 200, 1]);
    clock.advance(DAY_MS);
    expect(await reach()).toEqual([404, 404, 404, 0]);
  });

  test('an owner is reminded the day before and the day after, and work that is late is counted', async () => {
    const { path, signer, customer } = await make.assessment();
    await must('engineer', `${path}/actionitems`, { title: 'Send the diagram', ownerId: signer.id, dueOn: day(2) });
    const board = async () => (await read('manager', `/workflows/projectmanagement?q=${customer.name}`)).counts.testing;
    expect(await board()).toEqual({ all: 1, late: 0 });
    for (let days = 0; days < 5; days += 1) {
      clock.advance(DAY_MS);
      await portal.runRoutines();
      await portal.runJobs();
    }
    const subjects = (await portal.mailsTo(signer.email)).map(({ subject }) => subject!.split(':')[0]!);
    expect(subjects.filter((subject) => subject.includes('action item'))).toEqual([
      'An action item for you',
      'An action item is due soon',
      'An action item is overdue',
    ]);
    expect(await board()).toEqual({ all: 1, late: 1 });
  });
});

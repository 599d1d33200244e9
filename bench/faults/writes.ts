import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileForm } from '../../tests/support/client';
import { PAST_PROJECTS } from '../../tests/support/exports';
import type { HttpClient } from '../../tests/support/http';
import { nessusFile } from '../../tests/support/scans';
import { eventually } from '../../tests/support/services';
import { openTab } from '../../tests/support/writing';

export type Check = () => Promise<void>;

/**
 * Makes one write. If the portal acknowledges it, returns the check that it and its job's effect are there.
 * `eitherWay` takes a check that must hold even if no answer comes, such as that it happened whole or not at all.
 */
export type Write = (eitherWay: (check: Check) => void) => Promise<Check>;

export interface Mailbox {
  mailsTo(this: void, address: string): number;
  mailedTwice: Set<string>;
}

/** Each kind of write, and the pause after one. */
export async function writesOf(
  admin: HttpClient,
  { mailsTo, mailedTwice }: Mailbox,
): Promise<Record<string, [pauseMs: number, write: Write]>> {
  const [{ id: assessmentId, projectId }] = (await admin.get('/assessments?stage=testing')).assessments;
  const [vendor] = (await admin.get('/vendors')).vendors;
  const [order] = (await admin.get('/orders?sort=amountDue&direction=DESC')).orders;
  const path = `/assessments/${assessmentId}`;
  const { note: shared } = await admin.post(`${path}/notes`, { title: 'Typed together', text: 'Words:' });
  const userId: string = (await admin.get('/app/session')).user.id;
  const uncommitted = new Set<string>();
  const committed = new Set<string>();

  const addCustomer = async () =>
    (await admin.post(`/vendors/${vendor.id}/customers`, { name: randomUUID() })).customer;
  const credits = async (): Promise<{ reason: string }[]> =>
    (await admin.get(`/instalments?orderId=${order.id}&kind=credit&limit=1000`)).instalments;
  const earlierCredits = (await credits()).length;

  return {
    customers: [
      100,
      async () => {
        const customer = await addCustomer();
        return async () => {
          assert.equal((await admin.get(`/customers/${customer.id}`)).customer.name, customer.name);
          assert.equal((await admin.get(`/auditentries?recordId=${customer.id}`)).count, 1);
        };
      },
    ],
    uploads: [
      300,
      async () => {
        const content = randomUUID().repeat(1000);
        const { upload } = await admin.post(`${path}/uploads`, fileForm('notes.txt', content));
        return async () => assert.equal(Buffer.from(await admin.download(upload.url)).toString(), content);
      },
    ],
    invitations: [
      300,
      async () => {
        const email = `${randomUUID()}@example.com`;
        await admin.post('/users', { name: 'Invitee', email, roles: ['sales'] });
        return async () => {
          assert.notEqual(mailsTo(email), 0, `No mail reached ${email}.`);
          if (mailsTo(email) > 1) mailedTwice.add(email);
        };
      },
    ],
    scans: [
      3000,
      async () => {
        const file = nessusFile({ [`${randomUUID()}.example`]: [1, 2, 3] });
        const { scan } = await admin.post('/scans', fileForm('scan.nessus', file, { projectId }));
        return async () => {
          const { status, error } = (await admin.get(`/scans/${scan.id}`)).scan;
          assert.equal(status, 'done', `A scan is ${status}: ${error}`);
          assert.equal((await admin.get(`/scans/${scan.id}/observations`)).count, 3);
        };
      },
    ],
    reports: [
      8000,
      async () => {
        const { report } = await admin.post(`${path}/reports`, { format: 'pdf' });
        return async () => {
          const { reports } = await admin.get(`${path}/reports?id=${report.id}`);
          assert.deepEqual(
            reports.map(({ status, error }: { status: string; error: string | null }) => ({ status, error })),
            [{ status: 'done', error: null }],
          );
          assert.equal(
            Buffer.from(await admin.download(report.url))
              .subarray(0, 4)
              .toString(),
            '%PDF',
          );
        };
      },
    ],
    notes: [
      1000,
      async () => {
        const text = randomUUID();
        const { note } = await admin.post(`${path}/notes`, { title: 'Noted', text });
        return async () => assert.equal((await admin.get(`/notes/${note.id}`)).note.text, text);
      },
    ],
    'typed words': [
      1000,
      async () => {
        const word = randomUUID();
        const tab = openTab(admin.url, { userId, cookie: admin.cookie() }, `note:${shared.id}`);
        try {
          await Promise.race([tab.loaded, sleep(10_000, undefined, { ref: false })]);
          tab.type('text', ` ${word}`);
          await eventually(async () => assert.equal(tab.document.outbox.entries.length, 0), 10);
        } finally {
          // A tab that stayed open would send again what the portal had lost.
          tab.close();
        }
        return async () => assert.equal((await admin.get(`/notes/${shared.id}`)).note.text.split(word).length, 2);
      },
    ],
    undos: [
      1500,
      async (eitherWay) => {
        const { id, name } = await addCustomer();
        const history = async () => (await admin.get(`/changes?recordId=${id}`)).changes;
        const present = async (): Promise<string> => (await admin.get(`/customers/${id}`)).customer.name;
        await admin.post(`/customers/${id}`, { name: randomUUID() });
        const [renaming] = await history();
        eitherWay(async () => assert.equal((await history()).length, (await present()) === name ? 3 : 2));
        await admin.post(`/changes/${renaming.id}/undo`);
        return async () => assert.equal(await present(), name);
      },
    ],
    merges: [
      2500,
      async (eitherWay) => {
        const [going, staying] = [await addCustomer(), await addCustomer()];
        const details = { name: 'Contact', email: `${randomUUID()}@example.com` };
        const { contact } = await admin.post(`/customers/${going.id}/contacts`, details);
        // A merged customer's address answers for the one that stayed.
        const successor = async (): Promise<string> => (await admin.get(`/customers/${going.id}`)).customer.id;
        eitherWay(async () => {
          assert.equal((await admin.get(`/customers/${await successor()}/contacts?id=${contact.id}`)).count, 1);
        });
        await admin.post(`/customers/${going.id}/merge`, { intoId: staying.id });
        return async () => assert.equal(await successor(), staying.id);
      },
    ],
    imports: [
      6000,
      async (eitherWay) => {
        for (const id of uncommitted) {
          if ((await admin.get(`/imports/${id}`)).import.status !== 'ready') continue;
          await admin.post(`/imports/${id}/commit`);
          committed.add(id);
          uncommitted.delete(id);
        }
        const name = randomUUID();
        const file = await PAST_PROJECTS['sysreptor-project']!(name);
        const { id } = (await admin.post('/imports', fileForm('export.tar.gz', file))).import;
        uncommitted.add(id);
        eitherWay(async () => {
          const { status, error, projects } = (await admin.get(`/imports/${id}`)).import;
          assert.ok(
            status === 'done' || (status === 'ready' && !committed.has(id)),
            `An import is ${status}: ${error}`,
          );
          assert.equal((await admin.get(`/customers?q=${name}`)).count, status === 'done' ? 1 : 0);
          if (status === 'done') assert.equal((await admin.get(`/findings?projectId=${projects[0].id}`)).count, 1);
        });
        // Asking counts what the imports have added, which is a write too.
        await admin.get('/insights');
        return async () => {
          const { ts, published } = (await admin.get('/insights')).insights;
          const figure = JSON.stringify({ ts, state: 'published' });
          assert.equal((await admin.get(`/findings?limit=1&figure=${figure}`)).count, published);
        };
      },
    ],
    credits: [
      2500,
      async () => {
        const reason = randomUUID();
        await admin.post(`/orders/${order.id}/credit`, { amount: 1, reason });
        return async () => {
          const booked = await credits();
          assert.equal(booked.filter((credit) => credit.reason === reason).length, 1);
          const { credited } = (await admin.get(`/orders/${order.id}`)).order;
          assert.equal(credited - order.credited, booked.length - earlierCredits);
        };
      },
    ],
    'time entries': [
      1500,
      async () => {
        const { entry } = await admin.post(`${path}/time`, { on: order.soldOn, hours: 0.01 });
        return async () => assert.equal((await admin.get(`/timeentries?id=${entry.id}`)).count, 1);
      },
    ],
  };
}

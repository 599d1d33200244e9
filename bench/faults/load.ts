import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileForm } from '../../tests/support/client';
import type { HttpClient } from '../../tests/support/http';
import { nessusFile } from '../../tests/support/scans';
import { eventually } from '../../tests/support/services';

/** Makes one write. If the portal acknowledges it, returns the check that it and its job's effect are there. */
type Write = () => Promise<() => Promise<void>>;

export interface Load {
  /** Stops writing and checks every acknowledged write. Says how many there were of each kind. */
  verify(): Promise<string>;
  /** Waits until so many more writes have been acknowledged. */
  acknowledged(more: number): Promise<void>;
  stop(): Promise<void>;
}

/** Writes steadily through `admin`, taking the portals in turn. `mailsTo` counts what the mail server has received. */
export async function startLoad(
  admin: HttpClient,
  portals: string[],
  mailsTo: (address: string) => number,
): Promise<Load> {
  const [{ id: assessmentId, projectId }] = (await admin.get('/assessments?stage=testing')).assessments;
  const [vendor] = (await admin.get('/vendors')).vendors;
  const path = `/assessments/${assessmentId}`;
  const mailedTwice = new Set<string>();

  const writes: Record<string, [pauseMs: number, write: Write]> = {
    customers: [
      40,
      async () => {
        const { customer } = await admin.post(`/vendors/${vendor.id}/customers`, { name: randomUUID() });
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
            reports.map(({ status }: { status: string }) => status),
            ['done'],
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
  };

  let [isWriting, turn, total] = [true, 0, 0];
  const writing = Promise.all(
    Object.entries(writes).map(async ([kind, [pauseMs, write]]) => {
      const checks: (() => Promise<void>)[] = [];
      while (isWriting) {
        admin.url = portals[(turn += 1) % portals.length] ?? '';
        const check = await write().catch(() => undefined);
        if (check) checks.push(check);
        if (check) total += 1;
        await sleep(check ? pauseMs : 150);
      }
      return { kind, checks, write };
    }),
  );
  const stop = async (): Promise<void> => void ((isWriting = false), await writing);

  return {
    stop,
    async acknowledged(more) {
      const wanted = total + more;
      await eventually(async () => assert.ok(total >= wanted, 'The portal takes no more writes.'), 120);
    },
    async verify() {
      await stop();
      const counts: string[] = [];
      for (const { kind, checks, write } of await writing) {
        // Every process must take each kind of write again.
        for (admin.url of portals) checks.push(await write());
        for (const check of checks) await eventually(check, 300);
        counts.push(`${checks.length} ${kind}`);
      }
      return `${counts.join(', ')}; ${mailedTwice.size} mailed twice`;
    },
  };
}

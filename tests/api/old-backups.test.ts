import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { demoClients } from '../support/http';
import { pdfText } from '../support/documents';
import { createDatabase } from '../support/postgres';
import { runSallyport } from '../support/process';

// Each is the sample firm as an earlier version wrote it. They are never made again.
const backups = readdirSync('tests/fixtures').filter((name) => name.endsWith('.backup'));

function storedRows(backup: string, table: string): any[] {
  const dump = execFileSync('tar', ['-xzOf', join('tests/fixtures', backup), '--wildcards', `*/${table}.jsonl`]);
  const [columns, ...rows] = String(dump)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return rows.map((row) => Object.fromEntries(columns.map((column: string, index: number) => [column, row[index]])));
}

test.each(backups)(
  '%s restores, with its sign-ins, orders, findings and reports',
  { timeout: 240_000 },
  async (name) => {
    const { folder, postgresUrl } = inject('template');
    const data = mkdtempSync(join(folder, 'restored-'));
    const environment = { DATABASE_URL: postgresUrl && (await createDatabase(postgresUrl)) };
    const restore = runSallyport(['restore', join('tests/fixtures', name), '--data', data], environment);
    expect([await restore.exited, restore.output.stderr]).toEqual([0, '']);

    const demo = runSallyport(['demo', '--port', '0', '--data', data], environment);
    onTestFinished(async () => void (await demo.stop()));
    const as = demoClients(await demo.ready, data);
    const { orders } = await (await as('sales')).get('/orders?limit=1000');
    const stored = storedRows(name, 'orders');
    expect(stored.filter((order) => order.invoiced_on)).not.toHaveLength(0);
    for (const { id, bought, resold, invoiced_on: invoicedOn } of stored) {
      const amounts = { bought: Number(bought), netBought: Number(bought), resold: Number(resold) };
      expect(orders.find((order: any) => order.id === id)).toMatchObject({ ...amounts, invoicedOn });
    }

    const customer = await as('customer-admin');
    expect((await customer.get('/findings?q=injection')).count).toBeGreaterThan(0);
    const [assessment] = (await customer.get('/assessments?stage=delivered&stage=closed')).assessments;
    const { reports } = await customer.get(`/assessments/${assessment.id}/reports`);
    expect(reports).not.toHaveLength(0);
    for (const { url, sha256 } of reports)
      expect(
        createHash('sha256')
          .update(await customer.download(url))
          .digest('hex'),
      ).toBe(sha256);

    const { document } = await customer.post(`/assessments/${assessment.id}/documents`, {
      variant: 'summary',
      format: 'pdf',
    });
    const made = async () =>
      (await customer.get(`/assessments/${assessment.id}/documents?id=${document.id}`)).documents[0].status;
    await expect.poll(made, { timeout: 60_000, interval: 500 }).toBe('done');
    expect(await pdfText(await customer.download(document.url))).toMatch(
      /Executive summary We tested.*Findings at a glance/,
    );
  },
);

import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { demoClients } from '../support/http';
import { createDatabase } from '../support/postgres';
import { runSallyport } from '../support/process';

// Each is the sample firm as an earlier version wrote it. They are never made again.
const backups = readdirSync('tests/fixtures').filter((name) => name.endsWith('.backup'));

test.each(backups)('%s restores, with its sign-ins, findings and reports', { timeout: 240_000 }, async (name) => {
  const { folder, postgresUrl } = inject('template');
  const data = mkdtempSync(join(folder, 'restored-'));
  const environment = { DATABASE_URL: postgresUrl && (await createDatabase(postgresUrl)) };
  const restore = runSallyport(['restore', join('tests/fixtures', name), '--data', data], environment);
  expect([await restore.exited, restore.output.stderr]).toEqual([0, '']);

  const demo = runSallyport(['demo', '--port', '0', '--data', data], environment);
  onTestFinished(async () => void (await demo.stop()));
  const customer = await demoClients(await demo.ready, data)('customer-admin');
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
});

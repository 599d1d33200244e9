import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { eq } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { readArchive } from '@server/cli/backup/archive';
import { loadSnapshot } from '@server/cli/backup/snapshot';
import { scans } from '@server/schema/scans';
import { openPortal } from '../support/portal';

const { database, dataDir } = await openPortal();

test('the scans of the first release keep the order of their uploads', async () => {
  const folder = mkdtempSync(join(dataDir, 'released-'));
  await readArchive('tests/fixtures/format-2.backup', folder);
  await loadSnapshot(database, folder);
  const done = await database.db.select().from(scans).where(eq(scans.status, 'done'));
  expect(done).not.toEqual([]);
  expect(done.map(({ scannedAt }) => scannedAt)).toEqual(done.map(({ createdAt }) => createdAt));
});

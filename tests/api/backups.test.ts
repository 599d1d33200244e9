import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, inject, test, vi } from 'vitest';
import { readArchive } from '@server/cli/backup/archive';
import { backUp } from '@server/cli/backup/backup';
import { restore } from '@server/cli/backup/restore';
import { openForUpgrade } from '@server/cli/upgrade';
import { readConfig } from '@server/platform/config';

const folder = mkdtempSync(join(inject('template').folder, 'backups-'));
const at = (...names: string[]) => join(folder, ...names);
const PASSPHRASE = 'a long enough passphrase';
const configOf = (name: string, BACKUP_PASSPHRASE?: string) => readConfig({ data: at(name) }, { BACKUP_PASSPHRASE });
const FONT = 'Noto Sans Thai[wdth,wght].ttf';

const said = vi.spyOn(console, 'log').mockReturnValue();
afterAll(() => said.mockRestore());
beforeAll(() => restore(configOf('firm'), 'tests/fixtures/format-2.backup', {}), 240_000);

test('with no passphrase and no terminal, a backup is refused', async () => {
  await expect(backUp(configOf('firm'), at('refused.backup'), {})).rejects.toThrow(/BACKUP_PASSPHRASE.*--unencrypted/);
  expect(existsSync(at('refused.backup'))).toBe(false);
});

test('added fonts come back with a backup', { timeout: 240_000 }, async () => {
  mkdirSync(at('firm', 'fonts'));
  writeFileSync(at('firm', 'fonts', FONT), 'glyphs');
  await backUp(configOf('firm', PASSPHRASE), at('whole.backup'), {});
  await restore(configOf('copy', PASSPHRASE), at('whole.backup'), {});
  expect(readFileSync(at('copy', 'fonts', FONT), 'utf8')).toBe('glyphs');
});

test('the backup before an upgrade uses the passphrase, holds no key and replaces the last try’s', async () => {
  for (let time = 0; time < 2; time++) await (await openForUpgrade(configOf('firm', PASSPHRASE), Infinity)).close();
  const kept = readdirSync(at('firm', 'backups'));
  expect(kept).toHaveLength(1);
  const path = at('firm', 'backups', kept[0]!);
  await expect(readArchive(path, at('opened'))).rejects.toThrow('This backup is encrypted');
  await readArchive(path, at('opened'), PASSPHRASE);
  expect(readdirSync(at('opened')).sort()).toEqual(['checksums.json', 'database', 'jobs.json', 'manifest.json']);
});

test('files that the database names and that are missing are noticed by backup and restore', async () => {
  rmSync(at('firm', 'files'), { recursive: true });
  await expect(backUp(configOf('firm'), at('lacking.backup'), { unencrypted: true })).rejects.toThrow(
    /lacks \d+ files/,
  );
  await expect(restore(configOf('third'), at('lacking.backup'), {})).rejects.toThrow('--allow-missing-files');
  expect(existsSync(at('third', 'database'))).toBe(false);
});

import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';

const rows = parse<Record<string, string>>(readFileSync('docs/asvs.csv'), { columns: true });
const page = readFileSync('docs/security.md', 'utf8');

test('the security page agrees with the table of requirements', () => {
  expect(new Set(rows.map(({ id }) => id)).size).toBe(253);
  const having = (status: string) => rows.filter((row) => row.status === status);
  for (const status of new Set(rows.map((row) => row.status!)))
    expect(page).toMatch(new RegExp(`\\| ${status} +\\| ${having(status).length} +\\|`));
  const notMet = having('not met').map(({ id }) => id);
  expect(page.split('### Not met')[1]!.match(/V\d+\.\d+\.\d+/g)).toEqual(notMet);
});

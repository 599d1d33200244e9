import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { replyKeys } from '@contract/reply-keys';
import { getTableName, is, Table } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { openPortal } from '../support/portal';

const { routes } = await openPortal();
const exported = (files: Record<string, object>) => Object.values(files).flatMap((file) => Object.entries<any>(file));
const declared = exported(import.meta.glob('../../contract/{calls,records}/*.ts', { eager: true })).flatMap(
  ([name, value]) => Object.entries<any>(name.endsWith('Calls') ? value : name.endsWith('Records') ? value.calls : {}),
);

test('every call that the contract declares is served, and declared once', () => {
  expect(declared.map(([name]) => name).toSorted()).toEqual(
    routes.map(({ method, path }) => `${method} ${path}`).toSorted(),
  );
});

test('every paged list has its rows under the key at which the browser looks for them', () => {
  const misread = declared.filter(
    ([name, { reply }]) => name.startsWith('GET') && reply?.count && !reply[replyKeys(name.split('/').at(-1)!)[1]],
  );
  expect(misread.map(([name]) => name)).toEqual([]);
});

const resourceTables = new Set(
  routes.flatMap(({ shows }) => (shows ? getTableName(shows.declaration.scope.table) : [])),
);
// The log is what the write path writes to.
resourceTables.delete('audit_entries');
const variables = exported(import.meta.glob('../../server/schema/*.ts', { eager: true }))
  .filter(([, value]) => is(value, Table) && resourceTables.has(getTableName(value)))
  .map(([name]) => name);
const [VARIABLE, NAME] = [variables.join('|'), [...resourceTables].join('|')];
const RAW_WRITE = new RegExp(
  String.raw`\b(insertRows\([\w.]+,|insertion\(|updating\()\s*(${VARIABLE})\b|\.(insert|update|delete)\(\s*(${VARIABLE}|[\w.]*[tT]able)\s*\)|\b(insert\s+into|update|delete\s+from)\s+(\$\{(${VARIABLE})\}|(${NAME})\s+(set|where|using|as|\())`,
  'g',
);

test.each([
  'db.update(findings).set({})',
  'insertRows(work.db, assets, rows)',
  'db\n.delete(table)',
  'sql`update findings set a = 1`',
  'sql`delete from ${assets}`',
])('the check for raw writes sees %s', (code) => expect(code.match(RAW_WRITE)).toHaveLength(1));

test('only the writer writes to a resource’s table', () => {
  const files = readdirSync('server', { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.ts'));
  const raw = files
    .filter((name) => name !== join('platform', 'resource', 'writer.ts'))
    .flatMap((name) =>
      (readFileSync(join('server', name), 'utf8').match(RAW_WRITE) ?? []).map((write) => `${name}: ${write}`),
    );
  expect(raw).toEqual([]);
});

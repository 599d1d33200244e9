import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

test('the grammar checker runs from a folder with a space and an accent in its name', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'sallyport é '));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  cpSync('dist/server', cwd, { recursive: true });
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'));
  writeFileSync(join(cwd, 'package.json'), '{"type":"module"}');
  const built = readdirSync(cwd).find((name) => /^harper-.*\.js$/.test(name));
  const script = `import('./${built}').then((it) => it.englishFaults('An atacker.', false, 60000)).then(JSON.stringify).then(console.log)`;
  const faults = JSON.parse(execFileSync(process.execPath, ['-e', script], { cwd, encoding: 'utf8' }));
  expect(faults).toMatchObject([{ rule: 'spelling', quote: 'atacker' }]);
});

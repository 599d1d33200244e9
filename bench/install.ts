import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const folder = mkdtempSync(join(tmpdir(), 'sallyport-bench-'));
const run = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd, encoding: 'utf8' });
const megabytesOf = (path: string): number => (parseInt(run(folder, 'du', '-sk', path)) * 1024) / 1e6;

try {
  run('.', 'npm', 'pack', '--silent', '--pack-destination', folder);
  const tarball = join(folder, readdirSync(folder)[0]!);
  writeFileSync(join(folder, 'package.json'), '{}');
  run(folder, 'npm', 'install', '--loglevel=error', '--no-audit', '--no-fund', '--prefer-offline', tarball);

  const modules = join(folder, 'node_modules');
  const packages = readdirSync(modules)
    .filter((name) => !name.startsWith('.'))
    .flatMap((name) =>
      name.startsWith('@') ? readdirSync(join(modules, name)).map((each) => `${name}/${each}`) : name,
    )
    .map((name) => ({ name, megabytes: megabytesOf(join(modules, name)) }))
    .sort((a, b) => b.megabytes - a.megabytes);
  console.log(
    `A production install: ${megabytesOf(modules).toFixed(0)} MB on disk in ${packages.length} packages, from a tarball of ${(statSync(tarball).size / 1e6).toFixed(0)} MB`,
  );
  for (const { name, megabytes } of packages.slice(0, 8)) console.log(`  ${name}: ${megabytes.toFixed(0)} MB`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}

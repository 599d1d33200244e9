import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { demoClients } from '../support/http';
import { runMainJob } from '../support/main-job';
import { runSallyport } from '../support/process';

/** The newest Node that is supported. Without it, the install from git runs on this one. */
const NEWER_NODE = process.env.NEWER_NODE ?? process.execPath;

test.each([
  ['the tarball', process.execPath],
  ['the git URL', NEWER_NODE],
])('installed from %s, it runs the main job from another folder', { timeout: 900_000 }, async (source, node) => {
  const folder = mkdtempSync(join(tmpdir(), 'sallyport-install-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const PATH = dirname(node) + delimiter + process.env.PATH;
  const npm = (cwd: string, ...args: string[]) =>
    promisify(execFile)('npm', args, { cwd, env: { ...process.env, PATH } });
  let wanted = `git+${pathToFileURL(process.cwd()).href}`;
  if (source === 'the tarball') {
    await npm('.', 'pack', '--pack-destination', folder);
    wanted = join(folder, readdirSync(folder)[0]!);
  }
  writeFileSync(join(folder, 'package.json'), '{}');
  await npm(folder, 'install', '--no-audit', '--no-fund', '--prefer-offline', wanted);

  const cwd = join(folder, 'elsewhere');
  mkdirSync(cwd);
  const demo = runSallyport(['demo', '--port', '0'], { PATH }, [], {
    cwd,
    command: join(folder, 'node_modules/.bin/sallyport'),
  });
  onTestFinished(async () => void (await demo.stop()));
  const url = await demo.ready;
  const script = /src="(\/assets\/.+?)"/.exec(await (await fetch(`${url}/auth/login`)).text())?.[1];
  expect((await fetch(url + script)).status).toBe(200);
  const as = demoClients(url, join(cwd, 'demo-data'));
  await runMainJob(as);

  const engineer = await as('engineer');
  const { password } = JSON.parse(readFileSync(join(cwd, 'demo-data/demo-accounts.json'), 'utf8')).find(
    ({ key }: any) => key === 'engineer',
  );
  const { token } = await engineer.post('/users/me/tokens', { name: 'Laptop', access: 'full', days: 1, password });
  const [{ id }] = (await engineer.get('/assessments?stage=testing')).assessments;
  const env = { PATH, HOME: folder, SALLYPORT_URL: url, SALLYPORT_TOKEN: token };
  await promisify(execFile)('sh', ['-c', `echo piped words | ../node_modules/.bin/sallyport note ${id}`], { cwd, env });
  expect((await engineer.get(`/assessments/${id}/notes?q=piped`)).count).toBe(1);
});

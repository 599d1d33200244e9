import { execSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { assemblePortal } from '../../server/cli/portal';
import { fillDemo, foundDemo } from '../../server/demo';
import { systemClock } from '../../server/platform/clock';
import { readConfig } from '../../server/platform/config';
import { embeddedDatabase, startPglite } from '../../server/platform/database/embedded';
import { openServerDatabase } from '../../server/platform/database/server';
import { keptFolder } from './kept';
import { createDatabase, startPostgres } from './postgres';

declare module 'vitest' {
  interface ProvidedContext {
    template: { folder: string; ids: Record<string, string>; madeAt: string; postgresUrl?: string };
  }
}

/** Makes the demo's firm once. Each test file works on a copy of its own. */
export default async function setup(project: TestProject) {
  // For the tests that start a process.
  execSync('npm run --silent build server', { stdio: 'inherit' });
  const folder = mkdtempSync(join(tmpdir(), 'sallyport-test-'));
  const data = join(folder, 'data');
  mkdirSync(data);
  const postgres = process.env.TEST_DATABASE === 'server' ? await startPostgres() : undefined;
  const kept = postgres ? undefined : keptFolder('kept');
  const cleanUp = () => {
    postgres?.stop();
    rmSync(folder, { recursive: true, force: true });
  };
  if (kept && existsSync(join(kept, 'made.json'))) {
    cpSync(kept, folder, { recursive: true });
    project.provide('template', { folder, ...JSON.parse(readFileSync(join(kept, 'made.json'), 'utf8')) });
    return cleanUp;
  }
  try {
    const pglite = postgres ? undefined : await startPglite({});
    const database = pglite
      ? await embeddedDatabase(pglite)
      : await openServerDatabase(await createDatabase(postgres!.url, 'template1', 'demo'));
    const portal = await assemblePortal(readConfig({ data, demo: true }, {}), database, systemClock);
    await foundDemo(portal.runtime);
    const ids = await fillDemo(portal.runtime);
    await portal.runtime.jobs.drain();
    await database.upkeep();
    if (pglite) writeFileSync(join(folder, 'database.tar'), await (await pglite.dumpDataDir('none')).bytes());
    await portal.close();
    const made = { ids, madeAt: systemClock.now() };
    project.provide('template', { folder, ...made, postgresUrl: postgres?.url });
    if (kept) {
      cpSync(folder, kept, { recursive: true });
      writeFileSync(join(kept, 'made.json'), JSON.stringify(made));
    }
  } catch (error) {
    cleanUp();
    throw error;
  }
  return cleanUp;
}

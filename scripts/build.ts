import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { LANGUAGES, SOURCE_LANGUAGE } from '../contract/languages';
import { withFolderIn } from '../server/platform/disk';
import { fontSources } from '../server/platform/documents/bundled-fonts';
import { installedPackages, licensesOf, refuseLazyCommonJs } from './bundled-packages';
import { browserCatalogs } from './browser-catalogs';

/** What the portal starts or loads by its path: child processes, and the door of each module and area. */
const ENTRY = /\.child\.ts$|^server.((modules|flows).[\w-]+|reads).index\.ts$/;

/** Not their whole folder, to which a test adds one while others use the build. */
const CATALOGS = LANGUAGES.flatMap((language) => (language === SOURCE_LANGUAGE ? [] : `locales/${language}.json`));

function filesIn(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => filesIn(join(path, name)));
}

/** Runs `build` unless the sources are as they were when `output` was last built whole. */
async function ifStale(output: string, sources: string[], build: () => Promise<void>): Promise<void> {
  const stamp = join(output, '.sources');
  const state = [...sources, 'contract', 'scripts', 'package.json']
    .flatMap(filesIn)
    .map((file) => `${file} ${statSync(file).mtimeMs}`)
    .join('\n');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === state) return;
  console.log(`Building ${output}…`);
  rmSync(output, { recursive: true, force: true });
  await build();
  writeFileSync(stamp, state);
}

async function buildServer(): Promise<void> {
  const { build } = await import('esbuild');
  const { metafile } = await build({
    entryPoints: ['server/cli/main.ts', ...filesIn('server').filter((file) => ENTRY.test(file))],
    outbase: 'server',
    outdir: 'dist/server',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    plugins: [installedPackages],
    // A bundled CommonJS package still requires Node's own modules.
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    metafile: true,
    logLevel: 'warning',
  });
  refuseLazyCommonJs(metafile);
  writeFileSync('dist/server/licenses.md', licensesOf(metafile));
  // Harper comes with four builds of its engine, and looks for this one beside its code.
  const engine = 'harper_wasm_bg.wasm';
  copyFileSync(fileURLToPath(new URL(engine, import.meta.resolve('harper.js'))), join('dist/server', engine));
}

async function buildBrowser(): Promise<void> {
  // Under any other value, such as a test runner's, Vite bundles React's development build.
  process.env.NODE_ENV = 'production';
  const { build } = await import('vite');
  await build({ logLevel: 'warn', plugins: [browserCatalogs()] });
  for (const file of filesIn('dist/browser/assets').filter((each) => /\.(js|json|css|svg)$/.test(each))) {
    const content = readFileSync(file);
    writeFileSync(`${file}.gz`, gzipSync(content, { level: 9 }));
    writeFileSync(`${file}.br`, brotliCompressSync(content, { params: { [constants.BROTLI_PARAM_QUALITY]: 10 } }));
  }
}

async function buildEmptyDatabase(): Promise<void> {
  const { openEmbeddedDatabase } = await import('../server/platform/database/embedded');
  const { migrate } = await import('../server/platform/database/migrate');
  const { packReadyMade } = await import('../server/platform/database/ready-made');
  const { openBoss } = await import('../server/platform/jobs/store');
  await withFolderIn('dist', async (folder) => {
    const database = await openEmbeddedDatabase(folder);
    await migrate(database);
    await (await openBoss(database, console.error)).stop({ graceful: false });
    await database.close();
    packReadyMade(folder);
  });
}

function copyFonts(): Promise<void> {
  mkdirSync('dist/fonts', { recursive: true });
  for (const font of fontSources()) {
    copyFileSync(font, join('dist/fonts', basename(font)));
    copyFileSync(join(dirname(font), '../LICENSE_FONT'), join('dist/fonts', `${basename(font).split('_')[0]}-LICENSE`));
  }
  return Promise.resolve();
}

/** German has none that is not under the GPL. */
function copyDictionaries(): Promise<void> {
  mkdirSync('dist/dictionaries', { recursive: true });
  for (const language of ['fr', 'es']) {
    const folder = dirname(fileURLToPath(import.meta.resolve(`dictionary-${language}`)));
    for (const [from, to] of Object.entries({ 'index.aff': '.aff', 'index.dic': '.dic', license: '-LICENSE' }))
      copyFileSync(join(folder, from), join('dist/dictionaries', language + to));
  }
  return Promise.resolve();
}

await ifStale('dist/dictionaries', [], copyDictionaries);
await ifStale('dist/fonts', ['server/platform/documents/bundled-fonts.ts'], copyFonts);
await ifStale('dist/database', ['server/schema/migrations', 'server/platform/database'], buildEmptyDatabase);
await ifStale('dist/server', ['server'], buildServer);
if (process.argv[2] !== 'server')
  await ifStale('dist/browser', ['src', ...CATALOGS, 'index.html', 'vite.config.ts'], buildBrowser);

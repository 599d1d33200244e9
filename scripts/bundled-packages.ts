import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile, Plugin } from 'esbuild';

interface Manifest {
  name: string;
  version: string;
  license?: string;
  dependencies?: Record<string, string>;
}

const manifestIn = (folder: string): Manifest =>
  JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;

/** The folder of the package that a file belongs to. */
const packageOf = (file: string): string | undefined => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0];

/** Leaves `dependencies` to be installed. Of any other package, what the server uses goes into its bundle. */
export const installedPackages: Plugin = {
  name: 'installed-packages',
  setup(build) {
    const { dependencies = {} } = manifestIn('.');
    build.onResolve({ filter: /^[@\w]/ }, ({ path, importer }) => {
      const name = /^(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? '';
      const owner = packageOf(importer);
      const hasOwnVersion = owner !== undefined && existsSync(join(owner, 'node_modules', name));
      return name in dependencies && !hasOwnVersion ? { external: true } : undefined;
    });
  },
};

/** Bundled, a CommonJS package has only a default export, so `const { name } = await import(…)` would find nothing. */
export function refuseLazyCommonJs({ inputs }: Metafile): void {
  for (const [file, { imports }] of Object.entries(inputs))
    for (const { kind, path, original } of packageOf(file) ? [] : imports)
      if (kind === 'dynamic-import' && inputs[path]?.format === 'cjs')
        throw new Error(`${file} loads ${original} on demand, which is CommonJS. Put it in dependencies.`);
}

/** The license and notice files of every package that has code in a bundle. */
export function licensesOf({ outputs }: Metafile): string {
  const files = Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(files.flatMap((file) => packageOf(file) ?? []));
  const notices = [...folders].map((folder) => {
    const { name, version, license } = manifestIn(folder);
    const texts = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
      .map((file) => readFileSync(join(folder, file), 'utf8').trim());
    return [`## ${name} ${version} (${license ?? 'see below'})`, ...texts].join('\n\n');
  });
  return `${['# Packages in this bundle', ...[...new Set(notices)].sort()].join('\n\n')}\n`;
}

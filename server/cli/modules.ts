import { readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Module } from '../platform/module';
import { serverEntry, serverFolder } from '../platform/paths';

const foldersIn = (layer: string): string[] =>
  readdirSync(serverFolder(layer), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? `${layer}/${entry.name}` : [],
  );

/** Everything that a portal is made of: the default export of each module's and each area's `index.ts`. */
export async function loadModules(): Promise<Module[]> {
  const modules: Module[] = [];
  for (const folder of [...foldersIn('modules').sort(), ...foldersIn('flows').sort(), 'reads']) {
    const door = (await import(pathToFileURL(serverEntry(`${folder}/index`)).href)) as { default: Module | Module[] };
    modules.push(...[door.default].flat());
  }
  return modules;
}

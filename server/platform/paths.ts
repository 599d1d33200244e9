import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** True under tsx and Vitest, false in the bundle. */
export const RUNS_FROM_SOURCE = import.meta.url.endsWith('.ts');

function packageRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) ? folder : packageRoot(dirname(folder));
}

/** A file that ships with the package, wherever it is installed. */
export function packagePath(...segments: string[]): string {
  return join(packageRoot(dirname(fileURLToPath(import.meta.url))), ...segments);
}

/** A folder of the server's code, as source or as built. */
export const serverFolder = (path: string): string => packagePath(RUNS_FROM_SOURCE ? 'server' : 'dist/server', path);

/** A file that the build keeps as an entry of its own, named without its ending. */
export const serverEntry = (path: string): string => serverFolder(`${path}.${RUNS_FROM_SOURCE ? 'ts' : 'js'}`);

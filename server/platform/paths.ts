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

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

const folder = resolve(process.env.SAMPLES_DIR ?? '../shared');

/** Public sample files are kept beside the project, not in it. */
export const samplePath = (...segments: string[]) => resolve(folder, ...segments);
export const hasSamples = existsSync(samplePath('scans/manifest.json'));
export const NO_SAMPLES = 'the public sample files are not beside this checkout';

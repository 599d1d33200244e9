import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { HOUR_MS } from '@contract/constants';
import { t } from '@contract/i18n';
import type { ScanProfile } from '@contract/lifecycles/scans';

const PORTS: Record<ScanProfile, string[]> = {
  web: ['-p', '80,443,8000,8080,8443'],
  common: ['--top-ports', '1000'],
  full: ['-p', '1-65535'],
};
// A plain connect scan needs no privileges. No scripts run, and no name is looked up.
const ALWAYS = ['-sT', '-sV', '--version-light', '-Pn', '-n', '--max-rate', '500', '--noninteractive'];
const TIME_LIMIT_MS = 12 * HOUR_MS;

export function findNmap(): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'nmap'))
    .find((path) => existsSync(path));
}

/** Runs nmap with no shell, and returns the path of its XML. */
export async function runNmap(
  profile: ScanProfile,
  addresses: string[],
  folder: string,
  signal: AbortSignal,
): Promise<string> {
  const [targets, output] = [join(folder, 'targets'), join(folder, 'scan.xml')];
  await writeFile(targets, addresses.join('\n'));
  const family = addresses[0]?.includes(':') ? ['-6'] : [];
  const nmap = spawn(findNmap() ?? 'nmap', [...ALWAYS, ...PORTS[profile], ...family, '-iL', targets, '-oX', output], {
    stdio: 'ignore',
    env: {},
    signal,
    timeout: TIME_LIMIT_MS,
  });
  const endWithPortal = (): void => void nmap.kill();
  process.once('exit', endWithPortal);
  const [code] = (await once(nmap, 'close').finally(() => process.off('exit', endWithPortal))) as [number | null];
  if (code !== 0)
    throw new Error(
      code === null ? t('nmap was stopped, or ran past its 12 hours.') : t('nmap ended with status {code}.', { code }),
    );
  return output;
}

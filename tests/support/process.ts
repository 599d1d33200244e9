import { spawn } from 'node:child_process';
import { once } from 'node:events';

export const BUILT = ['dist/server/cli/main.js'];

/** Runs the built command line. `ready` gives the portal's address once it has printed it. */
export function runSallyport(
  args: string[],
  environment: Record<string, string | undefined> = {},
  entry = BUILT,
  { command = process.execPath, cwd = '.' } = {},
) {
  const child = spawn(command, [...entry, ...args], {
    cwd,
    env: { PATH: process.env.PATH, BREACH_CHECK: 'off', ...environment },
  });
  const output = { stdout: '', stderr: '' };
  const exited = once(child, 'close').then(([code]) => code as number | null);
  child.stderr.on('data', (chunk) => (output.stderr += chunk));
  const ready = new Promise<string>((resolve, reject) => {
    let address: string | undefined;
    child.stdout.on('data', (chunk) => {
      output.stdout += chunk;
      address ??= /running at (\S+)\n/.exec(output.stdout)?.[1];
      if (address) resolve(address);
    });
    void exited.then(() => reject(new Error(`Sallyport ended: ${output.stdout}${output.stderr}`)));
  });
  ready.catch(() => undefined);
  return {
    pid: child.pid!,
    output,
    ready,
    exited,
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return exited;
    },
  };
}

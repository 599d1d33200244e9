import { fork, type ChildProcess } from 'node:child_process';
import { messageOf } from './errors';
import { packagePath, RUNS_FROM_SOURCE } from './paths';

const IDLE_MS = 20_000;
const TIME_LIMIT_MS = 15 * 60_000;

/** Heavy work for a child process. `entry` names a `*.child.ts` file under `server/`, without the `.ts`. */
export interface ChildTask<Input, Output> {
  entry: string;
  /** Never called: it ties the types of the two processes together. */
  signature?: (input: Input) => Output;
}

export interface Children {
  run<Input, Output>(task: ChildTask<Input, Output>, input: Input): Promise<Output>;
  close(): void;
}

type Outcome = { output: unknown } | { failure: string };

function start(entry: string): ChildProcess {
  const path = RUNS_FROM_SOURCE ? packagePath('server', `${entry}.ts`) : packagePath('dist/server', `${entry}.js`);
  // A child reads untrusted files, so it inherits none of our secrets.
  const env = { PATH: process.env.PATH, TMPDIR: process.env.TMPDIR, SystemRoot: process.env.SystemRoot };
  return fork(path, { cwd: packagePath(), env, execArgv: RUNS_FROM_SOURCE ? ['--import', 'tsx'] : [] });
}

function ask(child: ChildProcess, input: unknown): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    const limit = setTimeout(() => child.kill('SIGKILL'), TIME_LIMIT_MS);
    const died = (): void => {
      clearTimeout(limit);
      reject(new Error('The worker process ended before it had finished.'));
    };
    child.once('exit', died).once('error', died);
    child.once('message', (outcome: Outcome) => {
      clearTimeout(limit);
      child.off('exit', died).off('error', died);
      resolve(outcome);
    });
    child.send({ input });
  });
}

export function createChildren(): Children {
  const all = new Set<ChildProcess>();
  const idle = new Map<ChildProcess, { entry: string; timer: NodeJS.Timeout }>();

  function retire(child: ChildProcess): void {
    clearTimeout(idle.get(child)?.timer);
    idle.delete(child);
    all.delete(child);
    child.kill('SIGKILL');
  }

  function acquire(entry: string): ChildProcess {
    for (const [child, waiting] of idle) {
      if (waiting.entry !== entry) continue;
      clearTimeout(waiting.timer);
      idle.delete(child);
      return child;
    }
    const child = start(entry);
    all.add(child.once('exit', () => retire(child)));
    return child;
  }

  return {
    async run<Input, Output>({ entry }: ChildTask<Input, Output>, input: Input) {
      const child = acquire(entry);
      const outcome = await ask(child, input);
      idle.set(child, { entry, timer: setTimeout(() => retire(child), IDLE_MS) });
      if ('failure' in outcome) throw new Error(outcome.failure);
      return outcome.output as Output;
    },
    close: () => all.forEach(retire),
  };
}

/** The whole of a `*.child.ts` file: answers the parent until it goes away. */
export function serveTask<Input, Output>(
  _task: ChildTask<Input, Output>,
  run: (input: Input) => Promise<Output>,
): void {
  const answer = (outcome: Outcome): void => void process.send?.(outcome);
  process.on('message', ({ input }: { input: Input }) => {
    run(input).then(
      (output) => answer({ output }),
      (error: unknown) => answer({ failure: messageOf(error) }),
    );
  });
  process.on('disconnect', () => process.exit());
}

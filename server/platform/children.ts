import { fork, type ChildProcess } from 'node:child_process';
import { availableParallelism, totalmem } from 'node:os';
import { MINUTE_MS } from '@contract/constants';
import { language, t } from '@contract/i18n';
import type { Language } from '@contract/languages';
import { MEGABYTE } from '@contract/limits';
import { ApiError, messageOf } from './errors';
import { inLanguage } from './language';
import { packagePath } from './paths';
import { createTurns } from './turns';

const IDLE_MS = 20_000;
const MINUTES = { short: 5, long: 15 };
const HEAP_MB = 1024;

/** Heavy work for a child process. `entry` names a `*.child.ts` file under `server/`, without the `.ts`. It runs as built. */
export interface ChildTask<Input, Output> {
  entry: string;
  /** It may take minutes, so it never gets the last free place. */
  isLong?: boolean;
  /** It is rare and makes much garbage, so it trades a little speed for memory, and its process is not kept. */
  isFrugal?: true;
  /** Never called: it ties the types of the two processes together. */
  signature?: (input: Input) => Output;
}

export interface Children {
  /** Companies take turns. `owner` is the id of the one that the work is for. */
  run<Input, Output>(task: ChildTask<Input, Output>, input: Input, owner?: string): Promise<Output>;
  close(): void;
}

type Outcome = { output: unknown } | { failure: string };
type Kind = Omit<ChildTask<never, never>, 'signature'>;

function start({ entry, isFrugal }: Kind): ChildProcess {
  // A child reads untrusted files, so it inherits none of our secrets.
  const env = { PATH: process.env.PATH, TMPDIR: process.env.TMPDIR, SystemRoot: process.env.SystemRoot };
  const execArgv = [
    `--max-old-space-size=${HEAP_MB}`,
    ...(isFrugal ? ['--optimize-for-size', '--max-semi-space-size=4'] : []),
  ];
  return fork(packagePath('dist/server', `${entry}.js`), { cwd: packagePath(), env, execArgv });
}

const tooHeavy = (what: string): ApiError =>
  new ApiError(
    413,
    'too-heavy',
    t('This needed more than {what}, and was stopped. Split it, or make it smaller.', { what }),
  );

function ask(child: ChildProcess, input: unknown, minutes: number): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    const limit = setTimeout(() => {
      reject(tooHeavy(t('{count, plural, one {# minute} other {# minutes}}', { count: minutes })));
      child.kill('SIGKILL');
    }, minutes * MINUTE_MS);
    const died = (): void => {
      clearTimeout(limit);
      // Node aborts when its heap is full.
      reject(
        child.signalCode === 'SIGABRT'
          ? tooHeavy(t('its share of memory'))
          : new Error(t('The worker process ended before it had finished.')),
      );
    };
    child.once('exit', died).once('error', died);
    child.once('message', (outcome: Outcome) => {
      clearTimeout(limit);
      child.off('exit', died).off('error', died);
      resolve(outcome);
    });
    child.send({ input, language: language() });
  });
}

/** One more than there are cores, if each can have its memory. */
function placesHere(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(2, Math.min(availableParallelism() + 1, Math.floor(memory / (HEAP_MB * MEGABYTE))));
}

export function createChildren(): Children {
  const places = placesHere();
  const takeTurn = createTurns(places);
  const all = new Set<ChildProcess>();
  const idle = new Map<ChildProcess, { entry: string; timer: NodeJS.Timeout }>();
  let isClosed = false;

  function retire(child: ChildProcess): void {
    clearTimeout(idle.get(child)?.timer);
    idle.delete(child);
    all.delete(child);
    child.kill('SIGKILL');
  }

  function acquire(kind: Kind): ChildProcess {
    if (isClosed) throw new Error(t('The portal is stopping.'));
    for (const [child, waiting] of idle) {
      if (waiting.entry !== kind.entry) continue;
      clearTimeout(waiting.timer);
      idle.delete(child);
      return child;
    }
    const [longestIdle] = idle.keys();
    if (longestIdle && idle.size > places) retire(longestIdle);
    const child = start(kind);
    all.add(child.once('exit', () => retire(child)));
    return child;
  }

  return {
    async run<Input, Output>(task: ChildTask<Input, Output>, input: Input, owner = '') {
      const endTurn = await takeTurn(owner, task.isLong ?? false);
      try {
        const child = acquire(task);
        const outcome = await ask(child, input, task.isLong ? MINUTES.long : MINUTES.short);
        if (task.isFrugal) retire(child);
        else idle.set(child, { entry: task.entry, timer: setTimeout(() => retire(child), IDLE_MS) });
        if ('failure' in outcome) throw new Error(outcome.failure);
        return outcome.output as Output;
      } finally {
        endTurn();
      }
    },
    close() {
      isClosed = true;
      all.forEach(retire);
    },
  };
}

/** The whole of a `*.child.ts` file: answers the parent until it goes away. */
export function serveTask<Input, Output>(
  _task: ChildTask<Input, Output>,
  run: (input: Input) => Promise<Output>,
): void {
  const answer = (outcome: Outcome): void => void process.send?.(outcome);
  process.on('message', (asked: { input: Input; language: Language }) => {
    inLanguage(asked.language, () => run(asked.input)).then(
      (output) => answer({ output }),
      (error: unknown) => answer({ failure: messageOf(error) }),
    );
  });
  process.on('disconnect', () => process.exit());
}

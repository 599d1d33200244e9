import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { pageOf, type TesterCommand } from './command';
import { Failure } from './failure';
import { keep, send } from './unsent';

const NOT_FOUND = 127;

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

function runToEnd([program = '', ...args]: string[]): Promise<number> {
  const { SALLYPORT_TOKEN: _token, ...env } = process.env;
  const child = spawn(program, args, { stdio: 'inherit', env });
  // The terminal sends it to the child too, which decides.
  process.on('SIGINT', () => undefined);
  process.on('SIGTERM', () => child.kill('SIGTERM'));
  return new Promise((resolve) => {
    child.once('error', (error) => {
      console.error(`${program} could not be started: ${error.message}`);
      resolve(NOT_FOUND);
    });
    child.once('close', (code, signal) => resolve(code ?? 128 + constants.signals[signal ?? 'SIGTERM']));
  });
}

export const log: TesterCommand = {
  flags: {
    ...{ target: 'string', from: 'string', technique: 'string', summary: 'string', left: 'string' },
    ...{ start: 'boolean', stop: 'boolean', tell: 'boolean' },
  },
  passesThrough: true,
  async run({ portal, place, rest, text, isSet }) {
    const kind = isSet('start') ? 'start' : isSet('stop') ? 'stop' : 'action';
    if (kind === 'action' && rest.length === 0 && !text('summary') && !text('left'))
      throw new Failure('usage', 'Give a command after --, or --summary, --start or --stop.');
    if (kind === 'action' && isSet('tell')) throw new Failure('usage', '--tell goes with --start or --stop.');
    if (!/^(T\d{4}(\.\d{3})?)?$/i.test(text('technique') ?? ''))
      throw new Failure('usage', '--technique takes an ATT&CK id, such as T1110.003.');
    const entry = keep(place, 'POST /assessments/:id/logentries', {
      ...{
        kind,
        at: new Date().toISOString(),
        command: rest.map(quoted).join(' ').slice(0, 20_000),
        tellCustomer: isSet('tell'),
      },
      ...{ target: text('target'), source: text('from'), technique: text('technique') },
      ...{ summary: text('summary'), leftBehind: text('left') },
    });
    const link = pageOf(place, 'log');
    const logged = send(portal, entry).then(({ logEntry, warnings }) => {
      for (const warning of warnings) console.error(`Warning: ${warning}`);
      return { logEntryId: logEntry.id, warnings };
    });
    if (rest.length === 0) return { link, result: await logged };
    // The command neither waits for the portal nor fails with it.
    const [exitCode, result] = await Promise.all([
      runToEnd(rest),
      logged.catch((error: Error) => ({ error: error.message })),
    ]);
    return { link, exitCode, result: { ...result, exitCode }, lines: 'error' in result ? [result.error] : [] };
  },
};

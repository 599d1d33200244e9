import { parseArgs } from 'node:util';
import type { Outcome, TesterCommand } from './command';
import { EXIT, Failure } from './failure';
import { report, scan, upload } from './files';
import { findingsCommand } from './findings';
import { log } from './log';
import { namesAssessment, placeOf, portalUrl, remember } from './memory';
import { note } from './note';
import { portalAt } from './portal';
import { sendKept } from './unsent';

const COMMANDS: Record<string, TesterCommand> = {
  ...{ note, upload, scan, log, report },
  'findings pull': findingsCommand('pull'),
  'findings push': findingsCommand('push'),
};

async function sync(): Promise<Outcome> {
  const portal = portalAt(portalUrl());
  const { sent, failures } = await sendKept(portal);
  const errors = failures.map(({ message }) => message);
  return {
    link: portal.url,
    lines: [`Sent: ${sent}`, ...errors],
    result: { sent, errors },
    exitCode: failures[0] && EXIT[failures[0].kind],
  };
}

function parse({ flags }: TesterCommand, args: string[]): ReturnType<typeof parseArgs> {
  const options = Object.fromEntries(
    Object.entries({ ...flags, json: 'boolean' as const }).map(([flag, type]) => [flag, { type }]),
  );
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new Failure('usage', `${(error as Error).message.split(/\n|\. /)[0]}. See sallyport --help.`);
  }
}

async function perform(command: TesterCommand, args: string[], rest: string[]): Promise<Outcome> {
  const { values, positionals } = parse(command, args);
  const named = namesAssessment(positionals[0]) || !command.takesFiles ? positionals.shift() : undefined;
  if (!command.takesFiles && positionals.length > 0)
    throw new Failure('usage', `“${positionals[0]}” is one word too many. See sallyport --help.`);
  const place = placeOf(named);
  const portal = portalAt(place.url);
  const outcome = await command
    .run({
      ...{ portal, place, rest, operands: [...positionals, ...rest] },
      text: (flag) => values[flag] as string | undefined,
      isSet: (flag) => values[flag] === true,
    })
    .catch((error: unknown) => {
      if (named && error instanceof Failure && error.kind === 'unreachable') remember(place);
      throw error;
    });
  if (named) remember(place);
  if (!('error' in outcome.result)) await sendKept(portal);
  return outcome;
}

/** Gives the exit code. None of the server is loaded for these. */
export async function runForTester(name: string, words: string[]): Promise<number> {
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const args = words.slice(0, end);
  const isJson = args.includes('--json');
  const command = COMMANDS[name === 'findings' ? `findings ${args.shift()}` : name];
  try {
    if (!command && name !== 'sync') throw new Failure('usage', 'Say findings pull or findings push.');
    const {
      link,
      lines = [],
      result,
      exitCode = 0,
    } = await (command ? perform(command, args, words.slice(end + 1)) : sync());
    if (isJson) console.log(JSON.stringify({ ...result, link }));
    else (command?.passesThrough ? console.error : console.log)([...lines, link].join('\n'));
    return exitCode;
  } catch (error) {
    const isOfDisk = error instanceof Error && 'syscall' in error;
    if (!(error instanceof Failure) && !isOfDisk) throw error;
    if (isJson) console.log(JSON.stringify({ error: error.message }));
    else console.error(error.message);
    return EXIT[error instanceof Failure ? error.kind : 'refused'];
  }
}

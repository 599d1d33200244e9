import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { readConfig, type Config, type Flags } from '../platform/config';
import { loggable, messageOf, StartError } from '../platform/errors';

const FLAGS = {
  port: 'string',
  host: 'string',
  data: 'string',
  force: 'boolean',
  unencrypted: 'boolean',
  'allow-missing-files': 'boolean',
} as const;

interface Command {
  flags: (keyof typeof FLAGS)[];
  /** The name of the one word that it needs. */
  operand?: string;
  defaults?: Flags;
  run(config: Config, operand: string, switches: object): Promise<void>;
}

const serve = async (config: Config): Promise<void> => (await import('./serve')).serve(config);

const COMMANDS: Record<string, Command> = {
  serve: { flags: ['port', 'host', 'data'], run: serve },
  demo: { flags: ['port', 'data'], defaults: { data: 'demo-data', demo: true }, run: serve },
  backup: {
    flags: ['data', 'unencrypted'],
    operand: 'FILE',
    run: async (config, file, switches) => (await import('./backup/backup')).backUp(config, resolve(file), switches),
  },
  restore: {
    flags: ['data', 'force', 'allow-missing-files'],
    operand: 'FILE',
    run: async (config, file, switches) => (await import('./backup/restore')).restore(config, resolve(file), switches),
  },
  doctor: { flags: ['data'], run: async (config) => (await import('./doctor')).doctor(config) },
  recover: {
    flags: ['data'],
    operand: 'EMAIL',
    run: async (config, email) => (await import('./recover')).recover(config, email),
  },
};

function parse({ flags, operand }: Command, args: string[]): ReturnType<typeof parseArgs> {
  const options = Object.fromEntries(flags.map((flag) => [flag, { type: FLAGS[flag] }]));
  try {
    return parseArgs({ args, options, allowPositionals: operand !== undefined });
  } catch (error) {
    throw new StartError(
      `${messageOf(error)
        .split(/\n|\. /)[0]
        ?.replace(/\.$/, '')}. See sallyport --help.`,
    );
  }
}

/** Runs one of the commands that work on the portal's own data, and gives the exit code. */
export async function operate(name: string, args: string[]): Promise<number> {
  try {
    const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
    if (!command) throw new StartError(`There is no command “${name}”. See sallyport --help.`);
    const { values, positionals } = parse(command, args);
    if (command.operand && positionals.length !== 1)
      throw new StartError(`Name one ${command.operand}: sallyport ${name} ${command.operand}.`);
    const config = readConfig({ data: 'data', ...command.defaults, ...values }, process.env);
    await command.run(config, positionals[0] ?? '', values);
    return 0;
  } catch (error) {
    console.error(error instanceof StartError ? error.message : loggable(error));
    return 1;
  }
}

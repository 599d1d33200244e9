#!/usr/bin/env node
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { readConfig, type Config, type Flags } from '../platform/config';
import { loggable, messageOf, StartError } from '../platform/errors';

const USAGE = `Usage:
  sallyport serve [--port N] [--host H] [--data DIR]   Run the portal (default 127.0.0.1:3000, ./data)
  sallyport demo [--port N] [--data DIR]               Run it with a sample firm, on loopback (./demo-data)
  sallyport backup FILE [--data DIR]                   Write the database and all files into one archive
  sallyport restore FILE [--data DIR] [--force]        Restore an archive; with --force, over existing data
  sallyport doctor [--data DIR]                        Check the settings, database, storage and mail
  sallyport recover EMAIL [--data DIR]                 Print a link that resets someone's password and authenticator

DATABASE_URL selects a PostgreSQL server, SMTP_URL a mail server, and PUBLIC_URL the address used in links.`;

const FLAGS = { port: 'string', host: 'string', data: 'string', force: 'boolean' } as const;

interface Command {
  flags: (keyof typeof FLAGS)[];
  /** The name of the one word that it needs. */
  operand?: string;
  defaults?: Flags;
  run(config: Config, operand: string, force: boolean): Promise<void>;
}

const serve = async (config: Config): Promise<void> => (await import('./serve')).serve(config);

const COMMANDS: Record<string, Command> = {
  serve: { flags: ['port', 'host', 'data'], run: serve },
  demo: { flags: ['port', 'data'], defaults: { data: 'demo-data', demo: true }, run: serve },
  backup: {
    flags: ['data'],
    operand: 'FILE',
    run: async (config, file) => (await import('./backup/backup')).backUp(config, resolve(file)),
  },
  restore: {
    flags: ['data', 'force'],
    operand: 'FILE',
    run: async (config, file, force) => (await import('./backup/restore')).restore(config, resolve(file), force),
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

async function main([name, ...args]: string[]): Promise<void> {
  if (!name || [name, ...args].some((word) => ['--help', '-h'].includes(word))) return console.log(USAGE);
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!command) throw new StartError(`There is no command “${name}”. See sallyport --help.`);
  const { values, positionals } = parse(command, args);
  if (command.operand && positionals.length !== 1)
    throw new StartError(`Name one ${command.operand}: sallyport ${name} ${command.operand}.`);
  const config = readConfig({ data: 'data', ...command.defaults, ...values }, process.env);
  await command.run(config, positionals[0] ?? '', values.force === true);
}

try {
  await main(process.argv.slice(2));
  process.exit(0);
} catch (error) {
  console.error(error instanceof StartError ? error.message : loggable(error));
  process.exit(1);
}

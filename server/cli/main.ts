#!/usr/bin/env node
import { parseArgs } from 'node:util';
import { readConfig } from '../platform/config';
import { loggable, messageOf, StartError } from '../platform/errors';

const USAGE = `Usage:
  sallyport serve [--port N] [--host H] [--data DIR]   Run the portal (default 127.0.0.1:3000, ./data)
  sallyport demo [--port N] [--data DIR]               Run it with a sample firm, on loopback (./demo-data)
  sallyport recover EMAIL [--data DIR]                 Print a link that resets someone's password and authenticator

DATABASE_URL selects a PostgreSQL server, SMTP_URL a mail server, and PUBLIC_URL the address used in links.`;

const text = { type: 'string' } as const;

function flagsOf<Options extends Record<string, typeof text>>(
  args: string[],
  options: Options,
): Partial<Record<keyof Options, string>> {
  try {
    return parseArgs({ args, options }).values as Partial<Record<keyof Options, string>>;
  } catch (error) {
    throw new StartError(`${messageOf(error).split('\n')[0]?.replace(/\.$/, '')}. See sallyport --help.`);
  }
}

const COMMANDS: Record<string, (args: string[]) => Promise<void>> = {
  async serve(args) {
    const config = readConfig({ data: 'data', ...flagsOf(args, { port: text, host: text, data: text }) }, process.env);
    await (await import('./serve')).serve(config);
  },
  async recover([email, ...args]) {
    if (!email?.includes('@')) throw new StartError('Name the address to recover: sallyport recover EMAIL.');
    const config = readConfig({ data: 'data', ...flagsOf(args, { data: text }) }, process.env);
    await (await import('./recover')).recover(config, email);
  },
  async demo(args) {
    const config = readConfig(
      { data: 'demo-data', ...flagsOf(args, { port: text, data: text }), demo: true },
      process.env,
    );
    await (await import('./serve')).serve(config);
  },
};

async function main([name, ...args]: string[]): Promise<void> {
  if (!name || [name, ...args].some((word) => ['--help', '-h'].includes(word))) return console.log(USAGE);
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!command) throw new StartError(`There is no command “${name}”. See sallyport --help.`);
  await command(args);
}

try {
  await main(process.argv.slice(2));
  process.exit(0);
} catch (error) {
  console.error(error instanceof StartError ? error.message : loggable(error));
  process.exit(1);
}

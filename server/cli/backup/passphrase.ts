import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { LEAST_SECRET_CHARACTERS, type Config } from '../../platform/config';
import { StartError } from '../../platform/errors';

/** Asks at the terminal, which does not show what is typed. */
async function askUnseen(questions: string[]): Promise<string[]> {
  const unseen = new Writable({ write: (_text, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output: unseen, terminal: true, historySize: 0 });
  const lines = terminal[Symbol.asyncIterator]();
  const answers: string[] = [];
  try {
    for (const question of questions) {
      process.stderr.write(question);
      const line = await lines.next();
      process.stderr.write('\n');
      if (line.done) throw new StartError('No passphrase was given.');
      answers.push(line.value);
    }
    return answers;
  } finally {
    terminal.close();
  }
}

export async function passphraseToEncrypt(config: Config, unencrypted: boolean): Promise<string | undefined> {
  if (config.backupPassphrase || unencrypted) return config.backupPassphrase;
  if (!process.stdin.isTTY)
    throw new StartError(
      'A backup holds every finding. Set BACKUP_PASSPHRASE to encrypt it, or add --unencrypted if you protect it yourself.',
    );
  const [typed = '', again] = await askUnseen(['Passphrase for this backup: ', 'The same again: ']);
  if (typed.length < LEAST_SECRET_CHARACTERS)
    throw new StartError(`The passphrase must be at least ${LEAST_SECRET_CHARACTERS} characters long.`);
  if (typed !== again) throw new StartError('The two passphrases differ.');
  return typed;
}

export async function passphraseToOpen(config: Config): Promise<string | undefined> {
  if (config.backupPassphrase || !process.stdin.isTTY) return config.backupPassphrase;
  return (await askUnseen(['Passphrase of this backup: ']))[0];
}

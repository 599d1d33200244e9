import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hashPassword, newTotpSecret } from '../modules/auth';
import type { Config } from '../platform/config';
import { writeDurably } from '../platform/disk';
import { LISTED_KEYS, PEOPLE } from './cast';

export const ACCOUNTS_FILE = 'demo-accounts.json';

export interface Account {
  key: string;
  email: string;
  password: string;
  totpSecret: string;
}

export type Accounts = Map<string, Account & { passwordHash: string }>;

/** Fresh secrets for everyone in the sample firm. Those of the listed accounts are written to the data folder. */
export async function createAccounts({ dataDir }: Config): Promise<Accounts> {
  const accounts = PEOPLE.map(({ key, email }) => ({
    key,
    email,
    password: randomBytes(15).toString('base64url'),
    totpSecret: newTotpSecret(),
  }));
  const listed = LISTED_KEYS.map((key) => accounts.find((account) => account.key === key));
  await writeDurably(join(dataDir, ACCOUNTS_FILE), `${JSON.stringify(listed, null, 2)}\n`);
  const hashed = await Promise.all(
    accounts.map(async (account) => ({ ...account, passwordHash: await hashPassword(account.password) })),
  );
  return new Map(hashed.map((account) => [account.key, account]));
}

export async function readAccounts({ dataDir }: Config): Promise<Account[]> {
  return JSON.parse(await readFile(join(dataDir, ACCOUNTS_FILE), 'utf8')) as Account[];
}

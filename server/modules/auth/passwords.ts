import { hash, verify } from '@node-rs/argon2';
import type { Context } from '../../platform/context';
import { invalid } from '../../platform/errors';
import { strengthTask } from './strength-task';

// The library's default algorithm is argon2id.
const COST = { memoryCost: 19_456, timeCost: 2, parallelism: 1 };
const LEAST_SCORE = 3;

/** The same password typed on two keyboards may differ in how its accents are encoded. */
const normalized = (password: string): string => password.normalize('NFKC');

export function hashPassword(password: string): Promise<string> {
  return hash(normalized(password), COST);
}

export async function isRightPassword(passwordHash: string | null | undefined, password: string): Promise<boolean> {
  if (passwordHash) return verify(passwordHash, normalized(password));
  // An unknown address must take as long as a wrong password.
  await hashPassword(password);
  return false;
}

/** Refuses a password that is common, or easily guessed from words such as the person's name. */
export async function requireStrongPassword({ runtime }: Context, password: string, ownWords: string[]): Promise<void> {
  const score = await runtime.children.run(strengthTask, { password, ownWords });
  if (score < LEAST_SCORE) {
    throw invalid({ password: 'This password is too easy to guess. Try several unrelated words.' });
  }
}

import { hash, verify } from '@node-rs/argon2';
import { LEAST_PASSWORD_SCORE } from '@contract/constants';
import { t } from '@contract/i18n';
import { loadFirm } from '../../access/firm';
import type { Context } from '../../platform/context';
import { invalid } from '../../platform/errors';
import type { PersonRow } from '../../schema/users';
import { breachCount } from './breaches';
import { strengthTask } from './strength-task';

// The library's default algorithm is argon2id.
const COST = { memoryCost: 19_456, timeCost: 2, parallelism: 1 };

const FORMER_PASSWORDS = 5;

const passwordsOf = ({ passwordHash, formerPasswordHashes }: PersonRow): string[] =>
  [passwordHash ?? [], formerPasswordHashes].flat();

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

/** What to store for a new password. */
export function replacingPassword(person: PersonRow, passwordHash: string): Partial<PersonRow> {
  return { passwordHash, formerPasswordHashes: passwordsOf(person).slice(0, FORMER_PASSWORDS) };
}

/** An intruder may know the present password, or the one that they replaced. */
export async function refuseFormerPassword(person: PersonRow, password: string): Promise<void> {
  for (const former of passwordsOf(person))
    if (await isRightPassword(former, password))
      throw invalid({ password: t('Someone else may know a password that you had before. Choose a new one.') });
}

/** Refuses a password that is common, known from a breach, or easily guessed from words such as the person's name. */
export async function requireStrongPassword(
  { db, runtime }: Context,
  password: string,
  ownWords: string[],
  field = 'password',
): Promise<void> {
  if ((await runtime.children.run(strengthTask, { password, ownWords })) < LEAST_PASSWORD_SCORE) {
    throw invalid({ [field]: t('This password is too easy to guess. Try several unrelated words.') });
  }
  const { breachCheck, breachRangeUrl } = (await loadFirm(db)).settings;
  if (!breachCheck || !runtime.config.breachCheck) return;
  const count = await breachCount(runtime.config, breachRangeUrl, password);
  if (count === null) runtime.log.warn('The breached-password service did not answer, so a password went unchecked');
  if (count)
    throw invalid({
      [field]: t(
        'This password has been seen {count, plural, one {# time} other {# times}} in data breaches. Choose another.',
        { count },
      ),
    });
}

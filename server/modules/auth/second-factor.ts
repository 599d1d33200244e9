import { randomInt } from 'node:crypto';
import { eq, lt, sql } from 'drizzle-orm';
import { Secret, TOTP } from 'otpauth';
import type { Instant } from '@contract/dates';
import { MESSAGES } from '@contract/messages';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import { hashToken } from '../../platform/secrets';
import { people, type PersonRow } from '../../schema/users';

export const STEP_MS = 30_000;
const RECOVERY_CODES = 10;
// Without the letters and digits that are mistaken for each other.
const RECOVERY_ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';

export const newTotpSecret = (): string => new Secret({ size: 20 }).base32;
export const stepAt = (now: Instant): number => Math.floor(Date.parse(now) / STEP_MS);
export const codeAt = (secret: string, step: number): string =>
  new TOTP({ secret }).generate({ timestamp: step * STEP_MS });
export const otpauthUrl = (secret: string, issuer: string, label: string): string =>
  new TOTP({ secret, issuer, label }).toString();

const withoutSpacing = (typed: string): string => typed.replace(/[\s-]/g, '').toLowerCase();

/** The time step that this code belongs to, if that is now or one step either way. */
function stepOfCode(secret: string, typed: string, now: Instant): number | undefined {
  const token = withoutSpacing(typed);
  if (!/^\d{6}$/.test(token)) return undefined;
  const drift = new TOTP({ secret }).validate({ token, timestamp: Date.parse(now), window: 1 });
  return drift === null ? undefined : stepAt(now) + drift;
}

export function newRecoveryCodes(): { codes: string[]; hashes: string[] } {
  const group = (): string =>
    Array.from({ length: 6 }, () => RECOVERY_ALPHABET[randomInt(RECOVERY_ALPHABET.length)]).join('');
  // 24 such characters hold over 112 bits, which is what makes a fast hash safe for them.
  const codes = Array.from({ length: RECOVERY_CODES }, () => [group(), group(), group(), group()].join('-'));
  return { codes, hashes: codes.map((code) => hashToken(withoutSpacing(code))) };
}

/** Checks that the app has the key. Returns what to store, and the recovery codes to show once. */
export function enrolAuthenticator(
  { runtime, now }: Context,
  secret: string,
  code = '',
): { stored: { totpSecret: string; totpStep: number; recoveryCodeHashes: string[] }; codes: string[] } {
  const totpStep = stepOfCode(secret, code, now);
  if (totpStep === undefined) throw invalid({ code: MESSAGES.wrongCode });
  const { codes, hashes } = newRecoveryCodes();
  return { codes, stored: { totpSecret: runtime.secrets.encrypt(secret), totpStep, recoveryCodeHashes: hashes } };
}

/** Accepts an authenticator's code or a recovery code, once. The update's condition settles a race. */
export async function spendCode(work: Work, person: PersonRow, typed: string): Promise<boolean> {
  if (!person.totpSecret) return false;
  const step = stepOfCode(work.runtime.secrets.decrypt(person.totpSecret), typed, work.now);
  const hash = hashToken(withoutSpacing(typed));
  const [change, unspent] =
    step === undefined
      ? [
          { recoveryCodeHashes: sql`array_remove(${people.recoveryCodeHashes}, ${hash})` },
          sql`${hash} = any(${people.recoveryCodeHashes})`,
        ]
      : [{ totpStep: step }, lt(people.totpStep, step)];
  const spent = await work.db
    .update(people)
    .set(change)
    .where(allOf(eq(people.id, person.id), unspent))
    .returning({ id: people.id });
  if (spent.length > 0 && step === undefined) await work.record('person.recovery-code-used', person);
  return spent.length > 0;
}

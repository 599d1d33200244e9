import { randomInt } from 'node:crypto';
import { eq, lt, sql } from 'drizzle-orm';
import { Secret, TOTP } from 'otpauth';
import type { Instant } from '@contract/dates';
import { t } from '@contract/i18n';
import { MESSAGES } from '@contract/messages';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import { hashToken } from '../../platform/secrets';
import { factors, people, type PersonRow } from '../../schema/users';
import { factorsOf, type NewFactor } from './factors';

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

export const appFactor = ({ runtime }: Context, secret: string, counter: number): NewFactor => ({
  kind: 'app',
  name: t('Authenticator app'),
  secret: runtime.secrets.encrypt(secret),
  counter,
});

/** Checks that the app has the key, and returns what to store. */
export function enrolAuthenticator(context: Context, secret: string, code = ''): NewFactor {
  const step = stepOfCode(secret, code, context.now);
  if (step === undefined) throw invalid({ code: MESSAGES.wrongCode });
  return appFactor(context, secret, step);
}

/** Accepts an app's code or a recovery code, once, and says which it was. Each update's condition settles a race. */
export async function spendCode(work: Work, person: PersonRow, typed: string): Promise<'app' | 'recovery' | undefined> {
  const { db, now, runtime } = work;
  for (const { id, secret } of await factorsOf(work, person.id)) {
    const counter = secret ? stepOfCode(runtime.secrets.decrypt(secret), typed, now) : undefined;
    if (counter === undefined) continue;
    const unspent = allOf(eq(factors.id, id), lt(factors.counter, counter));
    if ((await db.update(factors).set({ counter, usedAt: now }).where(unspent).returning()).length > 0) return 'app';
  }
  const hash = hashToken(withoutSpacing(typed));
  const spent = await db
    .update(people)
    .set({ recoveryCodeHashes: sql`array_remove(${people.recoveryCodeHashes}, ${hash})` })
    .where(allOf(eq(people.id, person.id), sql`${hash} = any(${people.recoveryCodeHashes})`))
    .returning({ id: people.id });
  if (spent.length === 0) return undefined;
  await work.record('person.recovery-code-used', person);
  return 'recovery';
}

import { eq } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { loadFirm } from '../../access/firm';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { ApiError } from '../../platform/errors';
import { signInRules } from '../../schema/sign-on';
import type { UserRow } from '../../schema/users';

/** Single sign-on is not bound by it: that is for the company's provider to enforce. */
export async function requiresPasskey({ db }: Context, user: UserRow): Promise<boolean> {
  const companyId = user.vendorId ?? user.customerId ?? (await loadFirm(db)).id;
  return (
    (await db.$count(signInRules, allOf(eq(signInRules.companyId, companyId), eq(signInRules.requiresPasskey, true)))) >
    0
  );
}

export const passkeyRequired = (advice: string): ApiError =>
  new ApiError(403, 'passkey-required', t('This company requires a passkey. {advice}', { advice }));

/** For a merge: what one of the two required stays required. */
export async function passOnPasskeyRule({ db }: Work, fromId: string, companyId: string): Promise<void> {
  const [rules] = await db.delete(signInRules).where(eq(signInRules.companyId, fromId)).returning();
  const set = { requiresPasskey: true };
  if (rules?.requiresPasskey)
    await db
      .insert(signInRules)
      .values({ ...set, companyId })
      .onConflictDoUpdate({ target: signInRules.companyId, set });
}

import { eq } from 'drizzle-orm';
import { localized, t } from '@contract/i18n';
import type { AiState } from '@contract/schemas/ai';
import type { Context } from '../../platform/context';
import { allOf, theRow } from '../../platform/database/sql';
import { ApiError } from '../../platform/errors';
import { leadsToOwnNetwork } from '../../platform/outbound/client';
import { aiConsents } from '../../schema/ai';
import { customers } from '../../schema/companies';
import { loadSetup, type Setup } from './settings';

const hostOf = ({ baseUrl }: Setup): string => new URL(baseUrl).host;

/** Null unless the model is a hosted one. It looks a name up, so keep it out of transactions. */
export async function hostedAt(setup: Setup): Promise<string | null> {
  if (setup.provider === 'none') return null;
  return setup.isRelay || !(await leadsToOwnNetwork(setup.baseUrl)) ? hostOf(setup) : null;
}

/** Whether this model may be asked about a customer's text, and whether the text may leave the firm's network. */
export async function permissionFor(
  { db }: Context,
  setup: Setup,
  customerId: string | null,
): Promise<{ state: AiState; mayLeave?: boolean }> {
  if (customerId && !theRow(await db.select().from(customers).where(eq(customers.id, customerId))).aiAllowed)
    return { state: 'forbidden' };
  if (setup.provider === 'none') return { state: 'unset' };
  const mayLeave =
    !customerId ||
    (await db.$count(aiConsents, allOf(eq(aiConsents.customerId, customerId), eq(aiConsents.host, hostOf(setup))))) > 0;
  return { state: mayLeave || !(await hostedAt(setup)) ? 'ready' : 'unconsented', mayLeave };
}

export async function stateFor(context: Context, customerId: string | null): Promise<AiState> {
  return (await permissionFor(context, await loadSetup(context), customerId)).state;
}

const REFUSALS = localized(() => ({
  forbidden: t('This customer does not allow AI on its data.'),
  unset: t('No model is set. The firm’s admin can set one under Admin settings, AI.'),
  unconsented: t('The model is a hosted one, and this customer’s consent to it is not on record.'),
}));

export const refusalFor = (state: Exclude<AiState, 'ready'>): ApiError =>
  new ApiError(409, `ai-${state}`, REFUSALS[state]);

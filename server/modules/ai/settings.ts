import { eq } from 'drizzle-orm';
import type { AiSettings, AiSettingsChanges, AiState } from '@contract/schemas/ai';
import type { Context, Work } from '../../platform/context';
import { lockName, theRow } from '../../platform/database/sql';
import { ApiError, invalid } from '../../platform/errors';
import { addressProblem } from '../../platform/outbound/addresses';
import { aiSettings } from '../../schema/ai';
import { customers } from '../../schema/companies';

const ANTHROPIC_URL = 'https://api.anthropic.com/v1';
const DEFAULTS: AiSettings = {
  provider: 'none',
  baseUrl: '',
  model: '',
  contextTokens: 16_384,
  timeoutSeconds: 120,
  dailyCalls: 500,
  dailyCallsPerCompany: 50,
  voice: 'Plain, exact and calm. Short sentences in the active voice. No alarm and no sales talk.',
  spelling: 'American',
  wordsToAvoid: '',
};

export type Setup = AiSettings & { sealedKey: string };

export async function loadSetup({ db }: Context): Promise<Setup> {
  const [row] = await db.select().from(aiSettings);
  return { ...DEFAULTS, ...row?.settings, sealedKey: row?.apiKey ?? '' };
}

export async function changeSetup(work: Work, { apiKey, ...changes }: AiSettingsChanges): Promise<void> {
  const { db, runtime } = work;
  await lockName(db, 'ai-settings');
  const { sealedKey, ...before } = await loadSetup(work);
  const settings = { ...before, ...changes };
  if (settings.provider !== before.provider) settings.baseUrl = changes.baseUrl ?? '';
  if (settings.provider === 'anthropic') settings.baseUrl ||= ANTHROPIC_URL;
  settings.baseUrl = settings.baseUrl.replace(/\/+$/, '');

  // A key is never sent to an address other than the one that it was entered for.
  const keptKey = settings.baseUrl === before.baseUrl && apiKey === undefined ? sealedKey : '';
  const key = apiKey ? runtime.secrets.encrypt(apiKey) : keptKey;
  if (settings.provider !== 'none') {
    const problem = addressProblem(settings.baseUrl, runtime.config.outboundAllow);
    if (problem) throw invalid({ baseUrl: problem });
    if (!settings.model) throw invalid({ model: 'This is required.' });
    if (settings.provider === 'anthropic' && !key) throw invalid({ apiKey: 'This is required.' });
    if (apiKey && /[^!-~]/.test(apiKey)) throw invalid({ apiKey: 'A key holds no spaces or accented letters.' });
  }
  await db.delete(aiSettings);
  await db
    .insert(aiSettings)
    .values({ settings, apiKey: settings.provider === 'none' ? '' : key, createdAt: work.now });
  await work.record('settings.ai-changed', null, [
    ...Object.keys(changes),
    ...(apiKey === undefined ? [] : ['apiKey']),
  ]);
}

export async function stateFor(context: Context, customerId: string | null): Promise<AiState> {
  if (customerId) {
    const rows = await context.db.select().from(customers).where(eq(customers.id, customerId));
    if (!theRow(rows).aiAllowed) return 'forbidden';
  }
  return (await loadSetup(context)).provider === 'none' ? 'unset' : 'ready';
}

export function refusalFor(state: Exclude<AiState, 'ready'>): ApiError {
  return state === 'forbidden'
    ? new ApiError(409, 'ai-forbidden', 'This customer does not allow AI on its data.')
    : new ApiError(409, 'ai-unset', 'No model is set. The firm’s admin can set one under Admin settings, AI.');
}

import { t } from '@contract/i18n';
import type { AiSettings, AiSettingsChanges } from '@contract/schemas/ai';
import type { Context, Work } from '../../platform/context';
import { lockName } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import { addressProblem } from '../../platform/outbound/addresses';
import { aiSettings } from '../../schema/ai';

const ANTHROPIC_URL = 'https://api.anthropic.com/v1';
const DEFAULTS: AiSettings = {
  provider: 'none',
  baseUrl: '',
  model: '',
  isRelay: false,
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
    if (!settings.model) throw invalid({ model: t('This is required.') });
    if (settings.provider === 'anthropic' && !key) throw invalid({ apiKey: t('This is required.') });
    if (apiKey && /[^!-~]/.test(apiKey)) throw invalid({ apiKey: t('A key holds no spaces or accented letters.') });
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

import { parseTarget, splitTargets } from '@contract/addresses';
import { assetCalls } from '@contract/calls/assets';
import { t } from '@contract/i18n';
import { NewAsset, type AssetType } from '@contract/schemas/assets';
import { meaningOf, readSeverity } from '@contract/typed-values';
import { customerScope } from '../../access/companies';
import type { Context } from '../../platform/context';
import type { Route } from '../../platform/http/route';
import { updateRecord } from '../../platform/resource/routes';
import { changedFields } from '../../platform/resource/writer';
import { importRoute, type PlanRow, type RowPlan } from '../../platform/spreadsheets/import';
import { UnclearValue } from '../../platform/spreadsheets/unclear';
import { parseInput } from '../../platform/validation';
import { addAsset, assetsAt, isNamedType, targetFor } from './inventory';
import { assetResource, KEEPERS } from './resource';

const TYPE_WORDS: Record<AssetType, string> = {
  host: 'host server',
  network: 'network subnet range iprange',
  domain: 'domain',
  'web-app': 'webapp webapplication website web',
  api: 'api restapi webservice',
  'mobile-app': 'mobileapp mobileapplication mobile iosapp androidapp',
  'cloud-account': 'cloudaccount cloud awsaccount azuresubscription gcpproject',
  repository: 'repository repo sourcecode',
};
const CRITICALITIES = ['critical', 'high', 'medium', 'low'];

function readCriticality(typed: string): string {
  const level = readSeverity(typed, false);
  if (!level || level === 'info') throw new UnclearValue('criticality', typed, CRITICALITIES);
  return level;
}

async function planOne(context: Context, customerId: string, input: NewAsset): Promise<RowPlan & { key: string }> {
  const { address: key } = targetFor(input);
  const [existing] = await assetsAt(context, customerId, [key]);
  if (!existing) return { key, outcome: 'created', write: (work) => addAsset(work, customerId, input) };
  const changes = Object.fromEntries(
    Object.entries(input).filter(([field]) => field !== 'address' && field !== 'type'),
  );
  if (changedFields(existing, changes).length === 0)
    return { key, outcome: 'skipped', message: t('It is in the inventory already.') };
  return { key, outcome: 'updated', write: (work) => updateRecord(work, assetResource, existing.id, changes) };
}

function planFor(customerId: string): PlanRow {
  const firstRowOf = new Map<string, number>();
  return async (context, { type: kind = '', criticality, tags = '', ...texts }, row) => {
    const type = meaningOf(kind, TYPE_WORDS);
    // The address then tells the type, and a word such as "Firewall" is kept as a tag.
    const words = [...tags.split(/[,;|]/), type ? '' : kind].filter((tag) => tag.trim());
    const input = parseInput(NewAsset, {
      ...texts,
      ...(criticality && { criticality: readCriticality(criticality) }),
      ...(words.length > 0 && { tags: words }),
    });
    const listed = isNamedType(type) || parseTarget(input.address) ? [] : splitTargets(input.address);
    const isList = listed.length > 0 && listed.every((each) => /[.:]/.test(each));
    const plans: (RowPlan & { key: string })[] = [];
    for (const address of isList ? listed : [input.address]) {
      // A range stays one, whatever its hosts are.
      const isRange = !isNamedType(type) && parseTarget(address)?.type === 'network';
      plans.push(await planOne(context, customerId, { ...input, address, type: isRange ? undefined : type }));
    }
    const earlier = firstRowOf.get(plans[0]?.key ?? '');
    const own = plans.filter(({ key }) => !firstRowOf.has(key) && firstRowOf.set(key, row));
    const acting = own.filter(({ write }) => write);
    if (!own[0]) return { outcome: 'skipped', message: t('It repeats row {earlier}.', { earlier }) };
    return {
      outcome: (acting[0] ?? own[0]).outcome,
      message: acting.length > 1 ? `${acting.length} assets` : (acting[0] ?? own[0]).message,
      async write(work) {
        for (const plan of acting) await plan.write?.(work);
      },
    };
  };
}

export const assetImportRoute: Route = importRoute(assetCalls['POST /customers/:id/assets/import'], {
  roles: KEEPERS,
  subject: customerScope,
  fields: [
    {
      name: 'address',
      label: 'Address',
      required: true,
      aliases: ['IP', 'IP address', 'Host', 'Hostname', 'URL', 'FQDN', 'Target'],
    },
    { name: 'name', label: 'Name', aliases: ['Asset', 'Asset name'] },
    { name: 'type', label: 'Type', aliases: ['Kind'] },
    { name: 'environment', label: 'Environment', aliases: ['Env', 'Stage'] },
    { name: 'criticality', label: 'Criticality', aliases: ['Importance'] },
    { name: 'owner', label: 'Owner', aliases: ['Team'] },
    { name: 'tags', label: 'Tags', aliases: ['Labels'] },
  ],
  begin: (_context, { id }) => Promise.resolve(planFor(id)),
});

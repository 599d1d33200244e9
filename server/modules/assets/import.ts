import { parseTarget, splitTargets, type Target } from '@contract/addresses';
import { assetCalls } from '@contract/calls/assets';
import { t } from '@contract/i18n';
import { NewAsset, type AssetType } from '@contract/schemas/assets';
import { meaningOf, readSeverity } from '@contract/typed-values';
import { customerScope } from '../../access/companies';
import { lockName } from '../../platform/database/sql';
import { ApiError } from '../../platform/errors';
import type { Route } from '../../platform/http/route';
import { updateRecords } from '../../platform/resource/routes';
import { changedFields } from '../../platform/resource/writer';
import { importRoute, type Importer, type RowPlan, type RowValues } from '../../platform/spreadsheets/import';
import { UnclearValue } from '../../platform/spreadsheets/unclear';
import { parseInput } from '../../platform/validation';
import type { AssetRow } from '../../schema/assets';
import { assetsAt, isNamedType, newAssetRow, targetFor } from './inventory';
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

interface Listed {
  input: NewAsset;
  target: Target;
}
type Change = ({ id?: undefined } & Listed) | { id: string; details: object };

/** The assets that a row names: one, or several with the same details. */
function listedIn({ type: kind = '', criticality, tags = '', ...texts }: RowValues): Listed[] {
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
  return (isList ? listed : [input.address]).map((address) => {
    // A range stays one, whatever its hosts are.
    const isRange = type && !isNamedType(type) && parseTarget(address)?.type === 'network';
    return { input, target: targetFor({ address, type: isRange ? undefined : type }) };
  });
}

function changeFor(listed: Listed, existing: AssetRow | undefined): Change[] {
  if (!existing) return [listed];
  const { address: _address, type: _type, ...details } = listed.input;
  return changedFields(existing, details).length > 0 ? [{ id: existing.id, details }] : [];
}

function importerFor(customerId: string): Importer<Change> {
  const firstRowOf = new Map<string, number>();
  let known = new Map<string, AssetRow>();
  let read = new Map<RowValues, Listed[]>();
  return {
    async lookUp(work, rows) {
      read = new Map();
      for (const values of rows) {
        try {
          read.set(values, listedIn(values));
        } catch (error) {
          // It is refused when its turn comes.
          if (!(error instanceof ApiError)) throw error;
        }
      }
      await lockName(work.db, `assets:${customerId}`);
      const addresses = [...read.values()].flat().map(({ target }) => target.address);
      const found = await assetsAt(work, customerId, addresses);
      known = new Map(found.flatMap((asset) => [asset.address, ...asset.aliases].map((address) => [address, asset])));
    },

    plan(_work, values, row): RowPlan<Change> {
      const listed = read.get(values) ?? listedIn(values);
      const earlier = firstRowOf.get(listed[0]?.target.address ?? '');
      const own = listed.filter(({ target }) => !firstRowOf.has(target.address) && firstRowOf.set(target.address, row));
      if (own.length === 0) return { outcome: 'skipped', message: t('It repeats row {earlier}.', { earlier }) };
      const changes = own.flatMap((each) => changeFor(each, known.get(each.target.address)));
      if (!changes[0]) return { outcome: 'skipped', message: t('It is in the inventory already.') };
      const message = changes.length > 1 ? t('{count, number} assets', { count: changes.length }) : '';
      return { outcome: changes[0].id ? 'updated' : 'created', message, changes };
    },

    async write(work, changes) {
      const added: ReturnType<typeof newAssetRow>[] = [];
      // Two rows can name one asset, by its address and by one that was merged into it.
      const edits = new Map<string, object>();
      for (const change of changes) {
        if (change.id === undefined) added.push(newAssetRow(customerId, change.input, change.target));
        else edits.set(change.id, { ...edits.get(change.id), ...change.details });
      }
      await assetResource.insertAll(work, added);
      await updateRecords(work, assetResource, edits);
    },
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
  begin: (_context, { id }) => Promise.resolve(importerFor(id.toLowerCase())),
});

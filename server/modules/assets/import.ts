import { ASSET_TYPE_LABELS } from '@contract/labels';
import { NewAsset } from '@contract/schemas/assets';
import { customerScope } from '../../access/companies';
import type { Route } from '../../platform/http/route';
import { changedFields } from '../../platform/resource/resource';
import { updateRecord } from '../../platform/resource/routes';
import { headerKey } from '../../platform/spreadsheets/headers';
import { importRoute, type PlanRow } from '../../platform/spreadsheets/import';
import { parseInput } from '../../platform/validation';
import { addAsset, assetsAt, targetFor } from './inventory';
import { assetResource } from './resource';

export const KEEPERS = ['manager', 'customer-admin'] as const;

const typeNamed = (typed: string): string =>
  Object.entries(ASSET_TYPE_LABELS).find(([, label]) => headerKey(label) === headerKey(typed))?.[0] ?? typed;

function planFor(customerId: string): PlanRow {
  return async (context, { type, criticality, tags, ...texts }) => {
    const input = parseInput(NewAsset, {
      ...texts,
      ...(type && { type: typeNamed(type) }),
      ...(criticality && { criticality: criticality.toLowerCase() }),
      ...(tags && { tags: tags.split(/[,;|]/).filter((tag) => tag.trim()) }),
    });
    const { address: key } = targetFor(input);
    const [existing] = await assetsAt(context, customerId, [key]);
    if (!existing) return { key, outcome: 'created', write: (work) => addAsset(work, customerId, input) };
    const changes = Object.fromEntries(
      Object.entries(input).filter(([field]) => field !== 'address' && field !== 'type'),
    );
    if (changedFields(existing, changes).length === 0)
      return { key, outcome: 'skipped', message: 'It is in the inventory already.' };
    return { key, outcome: 'updated', write: (work) => updateRecord(work, assetResource, existing.id, changes) };
  };
}

export const assetImportRoute: Route = importRoute('/customers/:id/assets/import', {
  summary: 'Preview or import assets from CSV or XLSX',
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

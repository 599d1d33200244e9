import { eq, sql, type SQL } from 'drizzle-orm';
import { hostOf, parseTarget, rangeOf, splitTargets, type Target } from '@contract/addresses';
import { t } from '@contract/i18n';
import type { AssetTagging, AssetType, NewAsset } from '@contract/schemas/assets';
import { listOf } from '@contract/text';
import { assetScope } from '../../access/assets';
import { customerScope } from '../../access/companies';
import type { Context, Work } from '../../platform/context';
import { allOf, inBatches, lockName } from '../../platform/database/sql';
import { conflict, invalid } from '../../platform/errors';
import { assets, type AssetRow } from '../../schema/assets';
import { findingLocations } from '../../schema/findings';
import { projectAssets } from '../../schema/projects';
import { assetResource } from './resource';

const MOST_TARGETS = 10_000;
const MISTAKES_SHOWN = 5;
/** Known by a name of any form, such as a bundle id, rather than by a network address. */
const NAMED_TYPES: AssetType[] = ['mobile-app', 'cloud-account', 'repository'];

export const isNamedType = (type?: AssetType): boolean => type !== undefined && NAMED_TYPES.includes(type);

export function parseTargets(pasted: string | string[]): Target[] {
  const typed = [pasted].flat().flatMap(splitTargets);
  if (typed.length === 0) throw invalid({ targets: t('Enter at least one host, range or URL.') });
  if (typed.length > MOST_TARGETS)
    throw invalid({
      targets: t('Add at most {targets, plural, one {# target} other {# targets}} at a time.', {
        targets: MOST_TARGETS,
      }),
    });
  const targets = typed.map(parseTarget);
  const mistakes = typed.filter((_, index) => !targets[index]).map((text) => `“${text.slice(0, 80)}”`);
  if (mistakes.length === 0) return targets as Target[];
  const named = [
    ...mistakes.slice(0, MISTAKES_SHOWN),
    ...(mistakes.length > MISTAKES_SHOWN ? [t('{count} more', { count: mistakes.length - MISTAKES_SHOWN })] : []),
  ];
  throw invalid({ targets: t('Not a host, range or URL: {named}. Nothing was added.', { named: listOf(named) }) });
}

export function targetFor({ address, type }: Pick<NewAsset, 'address' | 'type'>): Target {
  if (type && NAMED_TYPES.includes(type)) return { type, address };
  const target = parseTarget(address);
  if (!target) throw invalid({ address: t('This is not a host, a range or a URL.') });
  return { address: target.address, type: type ?? target.type };
}

/** The columns by which a scan's hosts are matched to an asset. */
export function reachOf({ type, address }: Target): Pick<AssetRow, 'hosts' | 'firstIp' | 'lastIp'> {
  const [firstIp = null, lastIp = null] = NAMED_TYPES.includes(type) ? [] : (rangeOf(address) ?? []);
  return { firstIp, lastIp, hosts: NAMED_TYPES.includes(type) || firstIp !== lastIp ? [] : [hostOf(address)] };
}

/** A customer's assets that have one of these addresses, or have had it merged into them. */
export async function assetsAt({ db }: Context, customerId: string, addresses: string[]): Promise<AssetRow[]> {
  const wanted = sql`array(select json_array_elements_text(${JSON.stringify(addresses)}::text::json))`;
  const where = (condition: SQL) =>
    db
      .select()
      .from(assets)
      .where(allOf(eq(assets.customerId, customerId), condition));
  // Apart, so that each half has its index.
  return where(sql`${assets.address} = any(${wanted})`).union(
    where(sql`${assets.aliases} <> '{}' and ${assets.aliases} && ${wanted}`),
  );
}

/** The ids of a customer's assets by address, after adding those that it lacks. */
export async function ensureAssets(work: Work, customerId: string, targets: Target[]): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  await lockName(work.db, `assets:${customerId}`);
  await inBatches([...new Map(targets.map((target) => [target.address, target])).values()], async (batch) => {
    const wanted = new Set(batch.map(({ address }) => address));
    for (const { id, address, aliases } of await assetsAt(work, customerId, [...wanted])) {
      for (const known of [address, ...aliases]) if (wanted.delete(known)) ids.set(known, id);
    }
    const rows = batch
      .filter(({ address }) => wanted.has(address))
      .map((target) => ({ ...target, ...reachOf(target), name: target.address, customerId }));
    for (const { id, address } of await assetResource.insertAll(work, rows)) ids.set(address, id);
    if (rows.length > 0) await work.record('customer.assets-added', { id: customerId });
  });
  return ids;
}

export function newAssetRow(
  customerId: string,
  input: NewAsset,
  target: Target,
): Omit<typeof assets.$inferInsert, 'createdAt'> {
  return { ...input, ...target, ...reachOf(target), name: input.name || target.address, customerId };
}

export async function addAsset(work: Work, customerId: string, input: NewAsset): Promise<AssetRow> {
  await customerScope.load(work, customerId);
  const target = targetFor(input);
  await lockName(work.db, `assets:${customerId}`);
  const [existing] = await assetsAt(work, customerId, [target.address]);
  if (existing)
    throw invalid({ address: t('This is already in the inventory, as {existing}.', { existing: existing.name }) });
  return assetResource.insert(work, newAssetRow(customerId, input, target));
}

export async function tagAssets(work: Work, { ids, add, remove }: AssetTagging): Promise<number> {
  for (const id of ids.toSorted()) {
    const asset = await assetScope.lock(work, id);
    await assetResource.save(
      work,
      asset,
      { tags: [...new Set([...asset.tags, ...add])].filter((tag) => !remove.includes(tag)) },
      'updated',
    );
  }
  return ids.length;
}

export async function deleteAsset(work: Work, id: string): Promise<void> {
  const asset = await assetScope.lock(work, id);
  if (await work.db.$count(projectAssets, eq(projectAssets.assetId, id)))
    throw conflict(t("This asset is in a project's scope. Take it out first."));
  if (await work.db.$count(findingLocations, eq(findingLocations.assetId, id)))
    throw conflict(t('A finding names this asset. Merge it into another instead.'));
  await assetResource.remove(work, asset);
}

/** Removes duplicates that nothing points at any more. Their addresses and tags live on in the asset that is kept. */
export async function absorb(work: Work, kept: AssetRow, duplicates: AssetRow[]): Promise<AssetRow> {
  const all = [kept, ...duplicates];
  const union = (valuesOf: (asset: AssetRow) => string[]): string[] => [...new Set(all.flatMap(valuesOf))];
  for (const duplicate of duplicates) await assetResource.remove(work, duplicate);
  const changes = {
    aliases: union(({ address, aliases }) => [address, ...aliases]).slice(1),
    hosts: union(({ hosts }) => hosts),
    tags: union(({ tags }) => tags),
    owner: all.find(({ owner }) => owner)?.owner,
    environment: all.find(({ environment }) => environment)?.environment,
  };
  return assetResource.save(work, kept, changes, 'merged');
}

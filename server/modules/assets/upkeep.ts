import { eq, inArray } from 'drizzle-orm';
import { t } from '@contract/i18n';
import type { AddressCorrection } from '@contract/schemas/assets';
import { assetScope } from '../../access/assets';
import type { Context, Work } from '../../platform/context';
import { allOf, among, inBatches, lockName, someRow } from '../../platform/database/sql';
import { conflict, invalid } from '../../platform/errors';
import { assessments } from '../../schema/assessments';
import { assets, type AssetRow } from '../../schema/assets';
import { projectAssets } from '../../schema/projects';
import { assetsAt, reachOf, targetFor } from './inventory';
import { assetResource, isSettled, signedFor } from './resource';

export async function correctAddress(
  work: Work,
  id: string,
  { version, ...input }: AddressCorrection,
): Promise<AssetRow> {
  await lockName(work.db, `assets:${(await assetScope.load(work, id)).customerId}`);
  const asset = await assetScope.lock(work, id);
  if (await work.db.$count(assets, allOf(eq(assets.id, id), isSettled)))
    throw conflict(
      t('A test was signed for this address or has results on it. Retire the asset, and add the right one.'),
    );
  await assetResource.requireVersion(work, asset, version);
  const target = targetFor(input);
  const other = (await assetsAt(work, asset.customerId, [target.address])).find((each) => each.id !== id);
  if (other) throw invalid({ address: t('This is already in the inventory, as {other}.', { other: other.name }) });
  const aliases = asset.aliases.filter((alias) => alias !== target.address);
  const reach = reachOf(target);
  const hosts = [...new Set([...reach.hosts, ...aliases.flatMap((address) => reachOf({ ...target, address }).hosts)])];
  const name = asset.name === asset.address ? target.address : asset.name;
  return assetResource.save(work, asset, { ...target, ...reach, aliases, hosts, name }, 'corrected');
}

export async function markRetired(work: Work, id: string): Promise<AssetRow> {
  const asset = await assetScope.lock(work, id);
  if (asset.retired) throw conflict(t('This asset is in the state “retired”, so it cannot be retired again.'));
  const isInScope = among(assessments.projectId, projectAssets.projectId, eq(projectAssets.assetId, id));
  const isUnderTest = someRow(assessments, allOf(eq(assessments.stage, 'testing'), isInScope, signedFor));
  if (await work.db.$count(assets, allOf(eq(assets.id, id), isUnderTest)))
    throw conflict(
      t('This asset is being tested. Retire it afterwards, or have a manager take it out of the scope first.'),
    );
  return assetResource.save(work, asset, { retired: true }, 'retired');
}

export async function restoreAsset(work: Work, id: string): Promise<AssetRow> {
  const asset = await assetScope.lock(work, id);
  if (!asset.retired) throw conflict(t('This asset is in use, so it cannot be restored.'));
  return assetResource.save(work, asset, { retired: false }, 'restored');
}

/** A retired address may have passed to someone else, so it never slips back into a scope. */
export function requireInUse({ db }: Context, ids: string[]): Promise<void> {
  return inBatches(ids, async (batch) => {
    const [retired] = await db
      .select()
      .from(assets)
      .where(allOf(inArray(assets.id, batch), eq(assets.retired, true)));
    if (retired)
      throw conflict(
        t('{address} is retired. To test it, restore it under Assets first.', { address: retired.address }),
      );
  });
}

import { eq, inArray } from 'drizzle-orm';
import { assetCalls } from '@contract/calls/assets';
import { projectCalls } from '@contract/calls/projects';
import { t } from '@contract/i18n';
import { AssetIds, type AddressCorrection } from '@contract/schemas/assets';
import { assetScope } from '../../access/assets';
import { projectScope } from '../../access/projects';
import { noteTargetChange } from '../../modules/assessments';
import {
  absorb,
  assetResource,
  correctAddress,
  ensureAssets,
  KEEPERS,
  markRetired,
  parseTargets,
  requireInUse,
  restoreAsset,
} from '../../modules/assets';
import { moveLocations } from '../../modules/findings';
import { moveNoteLinks } from '../../modules/notes';
import { addTargets, moveTargets, removeTarget } from '../../modules/projects';
import type { Work } from '../../platform/context';
import { lockName } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import { command } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand } from '../../platform/resource/routes';
import { assets, type AssetRow } from '../../schema/assets';
import { projectAssets } from '../../schema/projects';

/** Puts pasted hosts, ranges and URLs in a project's scope, and returns the ids of their assets. */
export async function widenTargets(work: Work, projectId: string, pasted: string | string[]): Promise<string[]> {
  const project = await projectScope.lock(work, projectId);
  const ids = [...new Set((await ensureAssets(work, project.customerId, parseTargets(pasted))).values())];
  await requireInUse(work, ids);
  await addTargets(work, project, ids);
  return ids;
}

async function assetsOf(work: Work, customerId: string, ids: string[]): Promise<AssetRow[]> {
  const chosen = await assetScope.loadAll(work, ids);
  if (chosen.some((asset) => asset.customerId !== customerId))
    throw invalid({ assetIds: t('Choose assets of one customer.') });
  return chosen;
}

/** Findings and scopes that named a duplicate name the kept asset instead. Signed authorizations stay as they were. */
async function mergeAssets(work: Work, id: string, { assetIds }: AssetIds): Promise<AssetRow> {
  await lockName(work.db, `assets:${(await assetScope.load(work, id)).customerId}`);
  const kept = await assetScope.lock(work, id);
  const duplicates = await assetsOf(
    work,
    kept.customerId,
    assetIds.filter((each) => each !== id),
  );
  if (duplicates.length === 0) throw invalid({ assetIds: t('Choose at least one other asset.') });
  if (duplicates.some(({ retired }) => retired !== kept.retired))
    throw invalid({ assetIds: t('A retired asset cannot be merged with one that is in use.') });
  const isRange = ({ type }: AssetRow): boolean => type === 'network' || type === 'domain';
  if (duplicates.some(isRange))
    throw invalid({ assetIds: t('A range or a domain cannot be merged into another asset.') });
  for (const duplicate of duplicates) {
    await moveLocations(work, duplicate.id, id);
    await moveTargets(work, duplicate.id, id);
    await moveNoteLinks(work, duplicate.id, id);
  }
  return absorb(work, kept, duplicates);
}

async function correctAsset(work: Work, id: string, input: AddressCorrection): Promise<AssetRow> {
  // First, since it waits for any signature that is being given.
  await noteTargetChange(work, (await assetScope.load(work, id)).id);
  return correctAddress(work, id, input);
}

async function retireAsset(work: Work, id: string): Promise<AssetRow> {
  const asset = await markRetired(work, id);
  for (const { projectId } of await work.db.select().from(projectAssets).where(eq(projectAssets.assetId, id)))
    await removeTarget(work, projectId, id);
  return asset;
}

const widening = {
  roles: ['manager'],
  subject: projectScope,
} as const;

export const targetsFlow: Module = {
  routes: [
    command(projectCalls['POST /projects/:id/scope'], { ...widening }, async ({ work, params, body }) => ({
      assets: await assetResource.find(work, inArray(assets.id, await widenTargets(work, params.id, body.targets))),
    })),
    command(projectCalls['POST /projects/:id/scope/assets'], { ...widening }, async ({ work, params, body }) => {
      const project = await projectScope.lock(work, params.id);
      const ids = (await assetsOf(work, project.customerId, body.assetIds)).map(({ id }) => id);
      await requireInUse(work, ids);
      await addTargets(work, project, ids);
      return { assets: await assetResource.find(work, inArray(assets.id, body.assetIds)) };
    }),
    recordCommand(assetResource, assetCalls['POST /assets/:id/address'], { roles: KEEPERS }, correctAsset),
    recordCommand(assetResource, assetCalls['POST /assets/:id/retire'], { roles: KEEPERS }, retireAsset),
    recordCommand(assetResource, assetCalls['POST /assets/:id/restore'], { roles: KEEPERS }, restoreAsset),
    recordCommand(assetResource, projectCalls['POST /assets/:id/merge'], { roles: ['manager'] }, mergeAssets),
  ],
};

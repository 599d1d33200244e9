import { inArray } from 'drizzle-orm';
import { z } from 'zod';
import { AssetIds, ScopeInput } from '@contract/schemas/assets';
import { assetScope } from '../access/assets';
import { projectScope } from '../access/projects';
import { absorb, assetResource, ensureAssets, parseTargets } from '../modules/assets';
import { moveLocations } from '../modules/findings';
import { addToScope, moveScope } from '../modules/projects';
import type { Work } from '../platform/context';
import { lockName } from '../platform/database/sql';
import { invalid } from '../platform/errors';
import { command } from '../platform/http/route';
import type { Module } from '../platform/module';
import { recordCommand } from '../platform/resource/routes';
import { assets, type AssetRow } from '../schema/assets';

/** Puts pasted hosts, ranges and URLs in a project's scope, and returns the ids of their assets. */
export async function widenScope(work: Work, projectId: string, pasted: string | string[]): Promise<string[]> {
  const project = await projectScope.lock(work, projectId);
  const ids = [...new Set((await ensureAssets(work, project.customerId, parseTargets(pasted))).values())];
  await addToScope(work, project, ids);
  return ids;
}

async function assetsOf(work: Work, customerId: string, ids: string[]): Promise<AssetRow[]> {
  const chosen = await assetScope.loadAll(work, ids);
  if (chosen.some((asset) => asset.customerId !== customerId))
    throw invalid({ assetIds: 'Choose assets of one customer.' });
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
  if (duplicates.length === 0) throw invalid({ assetIds: 'Choose at least one other asset.' });
  const isRange = ({ type }: AssetRow): boolean => type === 'network' || type === 'domain';
  if (duplicates.some(isRange)) throw invalid({ assetIds: 'A range or a domain cannot be merged into another asset.' });
  for (const duplicate of duplicates) {
    await moveLocations(work, duplicate.id, id);
    await moveScope(work, duplicate.id, id);
  }
  return absorb(work, kept, duplicates);
}

const widening = {
  roles: ['manager'],
  subject: projectScope,
  reply: { assets: z.array(assetResource.schema) },
} as const;

export const scopeFlow: Module = {
  routes: [
    command(
      '/projects/:id/scope',
      { ...widening, summary: "Add hosts, ranges and URLs to a project's scope", body: ScopeInput },
      async ({ work, params, body }) => ({
        assets: await assetResource.find(work, inArray(assets.id, await widenScope(work, params.id, body.targets))),
      }),
    ),
    command(
      '/projects/:id/scope/assets',
      { ...widening, summary: "Add assets from the inventory to a project's scope", body: AssetIds },
      async ({ work, params, body }) => {
        const project = await projectScope.lock(work, params.id);
        await addToScope(
          work,
          project,
          (await assetsOf(work, project.customerId, body.assetIds)).map(({ id }) => id),
        );
        return { assets: await assetResource.find(work, inArray(assets.id, body.assetIds)) };
      },
    ),
    recordCommand(
      assetResource,
      '/assets/:id/merge',
      { summary: 'Merge duplicates into this asset', roles: ['manager'], body: AssetIds },
      mergeAssets,
    ),
  ],
};

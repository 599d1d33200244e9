import { inArray } from 'drizzle-orm';
import { z } from 'zod';
import { TEAM } from '@contract/roles';
import { AssetTagging, NewAsset, ScopeInput } from '@contract/schemas/assets';
import { assetScope } from '../../access/assets';
import { customerScope } from '../../access/companies';
import { command, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand, resourceRoutes } from '../../platform/resource/routes';
import { assets } from '../../schema/assets';
import { assetImportRoute, KEEPERS } from './import';
import { addAsset, deleteAsset, ensureAssets, parseTargets, tagAssets } from './inventory';
import { assetResource } from './resource';

export { absorb, addAsset, ensureAssets, parseTargets } from './inventory';
export { assetResource };

const underCustomer = { roles: KEEPERS, subject: customerScope };

export const assetsModule: Module = {
  routes: [
    ...resourceRoutes(assetResource),
    assetImportRoute,
    recordCommand(
      assetResource,
      '/customers/:id/assets',
      { ...underCustomer, summary: 'Add one asset', body: NewAsset },
      addAsset,
    ),
    command(
      '/customers/:id/assets/paste',
      {
        ...underCustomer,
        summary: 'Add hosts, ranges and URLs to the inventory',
        body: ScopeInput,
        reply: { assets: z.array(assetResource.schema) },
      },
      async ({ work, params, body }) => {
        const ids = await ensureAssets(
          work,
          (await customerScope.load(work, params.id)).id,
          parseTargets(body.targets),
        );
        return { assets: await assetResource.find(work, inArray(assets.id, [...ids.values()])) };
      },
    ),
    command(
      '/assets/tags',
      {
        summary: 'Add and remove tags on several assets',
        roles: [...TEAM, 'customer-admin'],
        body: AssetTagging,
        reply: { count: z.int() },
      },
      async ({ work, body }) => ({
        count: await tagAssets(work, body),
      }),
    ),
    removal(
      '/assets/:id',
      { summary: 'Delete an asset that nothing names', roles: ['manager'], subject: assetScope, reply: {} },
      async ({ work, params }) => {
        await deleteAsset(work, params.id);
        return {};
      },
    ),
  ],
};

import { inArray } from 'drizzle-orm';
import { assetCalls } from '@contract/calls/assets';
import { TEAM } from '@contract/roles';
import { assetScope } from '../../access/assets';
import { customerScope } from '../../access/companies';
import { command, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand, resourceRoutes } from '../../platform/resource/routes';
import { assets } from '../../schema/assets';
import { assetImportRoute } from './import';
import { addAsset, deleteAsset, ensureAssets, parseTargets, tagAssets } from './inventory';
import { assetResource, KEEPERS } from './resource';

export { assetsAt, absorb, addAsset, ensureAssets, parseTargets } from './inventory';
export { correctAddress, markRetired, requireInUse, restoreAsset } from './upkeep';
export { assetResource, KEEPERS };

const underCustomer = { roles: KEEPERS, subject: customerScope };

export default {
  routes: [
    ...resourceRoutes(assetResource),
    assetImportRoute,
    recordCommand(assetResource, assetCalls['POST /customers/:id/assets'], { ...underCustomer }, addAsset),
    command(
      assetCalls['POST /customers/:id/assets/paste'],
      {
        ...underCustomer,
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
      assetCalls['POST /assets/tags'],
      {
        roles: [...TEAM, 'customer-admin'],
      },
      async ({ work, body }) => ({
        count: await tagAssets(work, body),
      }),
    ),
    removal(assetCalls['DELETE /assets/:id'], { roles: ['manager'], subject: assetScope }, async ({ work, params }) => {
      await deleteAsset(work, params.id);
      return {};
    }),
  ],
} satisfies Module;

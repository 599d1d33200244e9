import { eq, inArray } from 'drizzle-orm';
import type { Target } from '@contract/addresses';
import { CUSTOMER_ROLES, TEAM } from '@contract/roles';
import { Asset } from '@contract/schemas/assets';
import { Id } from '@contract/schemas/common';
import { assetScope, isInsider } from '../../access/projects';
import type { Work } from '../../platform/context';
import { allOf, among, inBatches, referenceTo } from '../../platform/database/sql';
import type { Module } from '../../platform/module';
import { defineResource } from '../../platform/resource/resource';
import { resourceRoutes } from '../../platform/resource/routes';
import { assets } from '../../schema/assets';
import { customers } from '../../schema/companies';
import { projectAssets } from '../../schema/projects';

export const assetResource = defineResource({
  name: 'asset',
  plural: 'assets',
  scope: assetScope,
  readers: [...TEAM, ...CUSTOMER_ROLES],
  computed: () => ({ customer: referenceTo(customers, assets.customerId) }),
  views: [Asset],
  search: ['name', 'address'],
  filters: ['customerId', 'type', 'criticality'],
  namedFilters: {
    projectId: {
      value: Id,
      where: (id: string, actor) =>
        among(
          assets.id,
          projectAssets.assetId,
          allOf(eq(projectAssets.projectId, id), isInsider(actor, projectAssets)),
        ),
    },
  },
  sort: ['address', 'name', 'type', 'customer'],
});

/** The ids of a customer's assets by address, after adding those that it lacks. */
export async function ensureAssets(work: Work, customerId: string, targets: Target[]): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  await inBatches([...new Map(targets.map((target) => [target.address, target])).values()], async (batch) => {
    const rows = batch.map((target) => ({ ...target, name: target.address, customerId, createdAt: work.now }));
    const added = await work.db.insert(assets).values(rows).onConflictDoNothing().returning({ id: assets.id });
    if (added.length > 0) await work.record('customer.assets-added', { id: customerId });
    const wanted = allOf(
      eq(assets.customerId, customerId),
      inArray(
        assets.address,
        batch.map(({ address }) => address),
      ),
    );
    for (const { id, address } of await work.db.select().from(assets).where(wanted)) ids.set(address, id);
  });
  return ids;
}

export const assetsModule: Module = { routes: resourceRoutes(assetResource) };

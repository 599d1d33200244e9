import { defineRecords } from '../resource/records';
import { CUSTOMER_ROLES, TEAM } from '../roles';
import { Asset, AssetChanges } from '../schemas/assets';
import { Id } from '../schemas/common';

export const assetRecords = defineRecords('assets', {
  readers: [...TEAM, ...CUSTOMER_ROLES],
  views: [Asset],
  search: ['name', 'address', 'tags', 'owner', 'aliases'],
  filters: ['customerId', 'type', 'criticality', 'environment', 'tags', 'retired'],
  namedFilters: { projectId: Id },
  sort: ['address', 'name', 'type', 'customer', 'criticality', 'openFindings', 'lastTestedOn'],
  writes: { manager: AssetChanges, engineer: AssetChanges, 'customer-admin': AssetChanges },
});

declare module '../api' {
  interface Declared {
    assetRecords: typeof assetRecords.calls;
  }
}

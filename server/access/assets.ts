import { eq, sql } from 'drizzle-orm';
import { actsAs, holdsRole } from '@contract/roles';
import { ALL_ROWS, allOf, among, anyOf } from '../platform/database/sql';
import { assets } from '../schema/assets';
import { findingLocations, findings } from '../schema/findings';
import { projectAssets } from '../schema/projects';
import { scans, scanSubjects } from '../schema/scans';
import { defineOwnedScope } from './deletions';
import { findingScope, isShownLocation } from './findings';
import { isInsider } from './projects';
import { scanScope } from './scans';

/** Beyond managers and the customer's admin: what the reader's own projects have in scope, name in a finding or have scanned. */
export const assetScope = defineOwnedScope('asset', assets, (actor) => {
  if (actsAs(actor, 'manager')) return ALL_ROWS;
  if (holdsRole(actor, 'customer-admin') && actor.confirmed) return eq(assets.customerId, actor.companyId);
  const ownFindings = allOf(findingScope.where(actor), isInsider(actor, findings));
  const ownScans = among(scanSubjects.scanId, scans.id, allOf(eq(scans.status, 'done'), scanScope.where(actor)));
  return anyOf(
    among(assets.id, projectAssets.assetId, isInsider(actor, projectAssets)),
    among(
      assets.id,
      findingLocations.assetId,
      allOf(isShownLocation(actor), among(findingLocations.findingId, findings.id, ownFindings)),
    ),
    holdsRole(actor, 'engineer') &&
      sql`(${assets.customerId}, ${assets.address}) in (select ${scanSubjects.customerId}, ${scanSubjects.host} from ${scanSubjects} where ${ownScans})`,
  );
});

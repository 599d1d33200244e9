import { eq, ne, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { allOf, among, anyOf, someRow } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { assets } from '../schema/assets';
import { projectAssets } from '../schema/projects';
import { observations, scans, scanSubjects } from '../schema/scans';
import { defineOwnedScope } from './deletions';
import { isOnTeam } from './standing';

export const scanScope = defineOwnedScope('scan', scans, (actor) => isOnTeam(actor, scans.projectId));

/** Observations are stored in batches, and stay hidden until their whole scan is in. */
export const observationScope = defineScope('observation', observations, (actor) =>
  among(observations.scanId, scans.id, allOf(eq(scans.status, 'done'), scanScope.where(actor))),
);

/** A row of `assets` is this scanned host, or is a range or a wildcard that holds it. */
export const assetHoldsSubject = anyOf(
  sql`${scanSubjects.host} = any(${assets.hosts})`,
  sql`${scanSubjects.ip} between ${assets.firstIp} and ${assets.lastIp}`,
  sql`${assets.address} like '*.%' and right(${scanSubjects.host}, length(${assets.address}) - 1) = substr(${assets.address}, 2)`,
);

/** A row of `scanSubjects` is a host that the project's scope, as it is now, does not hold. */
export function isOutsideTargets(projectId: SQLWrapper | string): SQL {
  const inScope = among(assets.id, projectAssets.assetId, eq(projectAssets.projectId, projectId));
  return allOf(ne(scanSubjects.host, ''), sql`not ${someRow(assets, allOf(inScope, assetHoldsSubject))}`);
}

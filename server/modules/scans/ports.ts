import { eq, gte, isNotNull, sql } from 'drizzle-orm';
import type { OpenPort } from '@contract/schemas/scans';
import { assetScope } from '../../access/assets';
import { assetHoldsSubject } from '../../access/scans';
import { isConfirmedClientOf, isOnTeam } from '../../access/standing';
import type { Context } from '../../platform/context';
import { allOf, anyOf, someRow } from '../../platform/database/sql';
import { assessments } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { newestScanFirst, observations, scans, scanSubjects } from '../../schema/scans';

const MOST_PORTS = 2000;

/** The ports that were open at the last look. A customer learns only of scans that a delivered report has followed. */
export async function openPortsOf(context: Context, assetId: string): Promise<OpenPort[]> {
  const { db, actor } = context;
  const asset = await assetScope.load(context, assetId);
  const isReported = someRow(
    assessments,
    allOf(eq(assessments.projectId, scans.projectId), gte(assessments.deliveredAt, scans.createdAt)),
  );
  const isReadable = anyOf(isOnTeam(actor, scans.projectId), allOf(isConfirmedClientOf(actor, scans), isReported));
  const { host, port, protocol, change } = observations;
  // Not every tool names the service, so this is the last word of one that did.
  const service = sql<string>`first_value(${observations.service}) over (partition by ${host}, ${port}, ${protocol} order by ${observations.service} = '', ${newestScanFirst})`;
  const latest = await db
    .selectDistinctOn([host, port, protocol], { host, port, protocol, service, change, seenAt: scans.scannedAt })
    .from(assets)
    .innerJoin(scanSubjects, allOf(eq(scanSubjects.customerId, asset.customerId), assetHoldsSubject))
    .innerJoin(scans, allOf(eq(scans.id, scanSubjects.scanId), eq(scans.status, 'done'), isReadable))
    .innerJoin(
      observations,
      allOf(
        eq(observations.projectId, scans.projectId),
        eq(observations.subject, scanSubjects.subject),
        eq(observations.scanId, scans.id),
      ),
    )
    .where(allOf(eq(assets.id, assetId), isNotNull(port)))
    .orderBy(host, port, protocol, newestScanFirst, sql`${change} = 'gone'`)
    .limit(MOST_PORTS);
  return latest.filter((row) => row.change !== 'gone') as OpenPort[];
}

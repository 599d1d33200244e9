import { inArray } from 'drizzle-orm';
import { z } from 'zod';
import { parseTarget, type Target } from '@contract/addresses';
import { scanLifecycle } from '@contract/lifecycles/scans';
import { Promotion } from '@contract/schemas/scans';
import { lockAssessmentFor } from '../access/assessments';
import { observationScope, scanScope } from '../access/scans';
import { noteTextChange } from '../modules/assessments';
import { ensureAssets } from '../modules/assets';
import { createFinding, extendFinding, findingResource, lockIncludedFindings } from '../modules/findings';
import { draftFrom, markPromoted } from '../modules/scans';
import type { Work } from '../platform/context';
import { notFound } from '../platform/errors';
import { command } from '../platform/http/route';
import type { Module } from '../platform/module';
import { nextState } from '../platform/moves';
import { findings } from '../schema/findings';
import type { ObservationRow } from '../schema/scans';

/** A scanner may name a host in a way that is no address. It still needs an asset to stand on. */
const targetOf = ({ host }: ObservationRow): Target => parseTarget(host) ?? { type: 'host', address: host };

function groupByRule(observations: ObservationRow[]): Map<string, ObservationRow[]> {
  const groups = new Map<string, ObservationRow[]>();
  for (const observation of observations) {
    const group = groups.get(observation.ruleId);
    if (group) group.push(observation);
    else groups.set(observation.ruleId, [observation]);
  }
  return groups;
}

/** Makes one finding of each rule, with a location for each observation. Returns the findings' ids. */
export async function promote(
  work: Work,
  scanId: string,
  { assessmentId, observationIds }: Promotion,
): Promise<string[]> {
  const scan = await scanScope.lock(work, scanId);
  nextState(scanLifecycle, 'promote', scan.status, work.actor);
  const { assessment } = await lockAssessmentFor(work, assessmentId, 'addFinding');
  if (assessment.projectId !== scan.projectId) throw notFound('assessment');
  const chosen = await observationScope.loadAll(work, observationIds);
  if (chosen.some((observation) => observation.scanId !== scanId)) throw notFound('observation');

  const findingIds = new Set(chosen.flatMap(({ findingId }) => findingId ?? []));
  const fresh = chosen.filter(({ findingId }) => !findingId);
  const assetIds = await ensureAssets(work, scan.customerId, fresh.filter(({ host }) => host).map(targetOf));
  const existing = await lockIncludedFindings(work, assessmentId);
  for (const [ruleId, group] of groupByRule(fresh)) {
    const rule = `${scan.format}:${ruleId}`;
    const locations = group.flatMap((observation) => {
      const assetId = assetIds.get(targetOf(observation).address);
      return assetId ? { assetId, place: observation.place } : [];
    });
    const earlier = existing.find(({ scannerRule }) => scannerRule === rule);
    if (earlier) await extendFinding(work, earlier, locations);
    const finding = earlier ?? (await createFinding(work, assessment, draftFrom(group), { rule, locations }));
    await markPromoted(work, scan, group, finding.id);
    findingIds.add(finding.id);
  }
  if (fresh.length > 0) await noteTextChange(work, [assessmentId]);
  return [...findingIds];
}

export const promoteFlow: Module = {
  routes: [
    command(
      '/scans/:id/promote',
      {
        summary: 'Turn observations into findings, one for each rule',
        roles: scanLifecycle.moves.promote.who,
        subject: scanScope,
        body: Promotion,
        reply: { findings: z.array(findingResource.schema) },
      },
      async ({ work, params, body }) => ({
        findings: await findingResource.find(work, inArray(findings.id, await promote(work, params.id, body))),
      }),
    ),
  ],
};

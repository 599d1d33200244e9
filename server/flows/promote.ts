import { inArray } from 'drizzle-orm';
import { z } from 'zod';
import { parseTarget, type Target } from '@contract/addresses';
import { scanLifecycle } from '@contract/lifecycles/scans';
import type { NewFinding } from '@contract/schemas/findings';
import { Promotion } from '@contract/schemas/scans';
import { countOf } from '@contract/text';
import { lockAssessmentFor } from '../access/assessments';
import { scanScope } from '../access/scans';
import { noteTextChange, type Edit } from '../modules/assessments';
import { ensureAssets } from '../modules/assets';
import { createFinding, extendFinding, findingResource, lockIncludedFindings } from '../modules/findings';
import { draftFrom, lockSelection, setStatus } from '../modules/scans';
import { fillTemplate, templateForRule } from '../modules/templates';
import type { Work } from '../platform/context';
import { notFound } from '../platform/errors';
import { command } from '../platform/http/route';
import type { Module } from '../platform/module';
import type { AssessmentRow } from '../schema/assessments';
import { findings } from '../schema/findings';
import type { ObservationRow } from '../schema/scans';

/** A location needs an asset to stand on, also where a scanner names no host, or one that is no address. */
function targetOf({ host }: ObservationRow): Target {
  return host
    ? (parseTarget(host) ?? { type: 'host', address: host })
    : { type: 'repository', address: 'Scanned code and images' };
}

/** By `tool:rule`, which is what a finding remembers of where it came from. */
function groupByRule(observations: ObservationRow[]): Map<string, ObservationRow[]> {
  const groups = new Map<string, ObservationRow[]>();
  for (const observation of observations) {
    const rule = `${observation.subject.split(' ')[0]}:${observation.ruleId}`;
    if (!groups.get(rule)?.push(observation)) groups.set(rule, [observation]);
  }
  return groups;
}

/** The firm's template for the rule if it has one, and else the scanner's words. The evidence is always the scanner's. */
async function wordingFor(
  work: Work,
  assessment: AssessmentRow,
  scanId: string,
  rule: string,
  group: ObservationRow[],
): Promise<NewFinding> {
  const scanned = await draftFrom(work, scanId, group);
  const template = await templateForRule(work, rule);
  if (!template) return scanned;
  const [first, ...others] = new Set(group.map((observation) => targetOf(observation).address));
  const asset = others.length > 0 ? `${first} and ${countOf(others.length, 'other host')}` : first;
  const worded = await fillTemplate(work, template, assessment, asset);
  return { ...worded, evidence: scanned.evidence || worded.evidence };
}

/** Makes one finding of each rule, with a location for each observation. Returns the findings' ids. */
async function promote(work: Work, scanId: string, { assessmentId, ...selection }: Promotion): Promise<string[]> {
  const { scan, picked } = await lockSelection(work, scanId, selection);
  const { assessment } = await lockAssessmentFor(work, assessmentId, 'addFinding');
  if (assessment.projectId !== scan.projectId) throw notFound('assessment');

  const findingIds = new Set(picked.flatMap(({ findingId }) => findingId ?? []));
  // Promoting a whole rule passes over what was dismissed.
  const named = new Set(selection.observationIds);
  const fresh = picked.filter(({ id, findingId, status }) => !findingId && (status !== 'dismissed' || named.has(id)));
  const assetIds = await ensureAssets(work, scan.customerId, fresh.map(targetOf));
  const existing = await lockIncludedFindings(work, assessmentId);
  const edits: Edit[] = [];
  for (const [rule, group] of groupByRule(fresh)) {
    const locations = group.map((observation) => ({
      assetId: assetIds.get(targetOf(observation).address) as string,
      place: observation.place,
    }));
    const earlier = existing.find(({ scannerRule }) => scannerRule === rule);
    if (earlier) await extendFinding(work, earlier, locations);
    const finding =
      earlier ??
      (await createFinding(work, assessment, await wordingFor(work, assessment, scanId, rule, group), {
        rule,
        locations,
      }));
    edits.push({
      findingId: finding.id,
      field: earlier ? 'locations' : 'added',
      before: '',
      after: `${countOf(group.length, 'location')} from a scan`,
    });
    await setStatus(work, scan, group, { status: 'promoted', findingId: finding.id });
    findingIds.add(finding.id);
  }
  if (fresh.length > 0) await noteTextChange(work, [assessmentId], edits);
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

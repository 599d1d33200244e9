import { inArray } from 'drizzle-orm';
import { parseTarget, type Target } from '@contract/addresses';
import { scanCalls } from '@contract/calls/scans';
import { t } from '@contract/i18n';
import { scanLifecycle } from '@contract/lifecycles/scans';
import type { LocationInput, NewFinding } from '@contract/schemas/findings';
import { Promotion } from '@contract/schemas/scans';
import { SEVERITY_LABELS, severityOfScore, worstFirst } from '@contract/severity';
import { lockAssessmentFor } from '../../access/assessments';
import { scanScope } from '../../access/scans';
import { noteTextChange, type Edit } from '../../modules/assessments';
import { ensureAssets } from '../../modules/assets';
import { createFinding, extendFinding, findingResource, lockIncludedFindings } from '../../modules/findings';
import { draftFrom, lockSelection, setStatus, type ScannedDraft } from '../../modules/scans';
import { fillTemplate, templateForRule } from '../../modules/templates';
import type { Work } from '../../platform/context';
import { notFound } from '../../platform/errors';
import { command } from '../../platform/http/route';
import { inLanguage } from '../../platform/language';
import type { Module } from '../../platform/module';
import type { AssessmentRow } from '../../schema/assessments';
import { findings, type FindingRow } from '../../schema/findings';
import type { ObservationRow } from '../../schema/scans';
import { withOwnImages } from './template-images';
import { templateFor } from './write-finding';

/** A location needs an asset to stand on, also where a scanner names no host, or one that is no address. */
function targetOf({ host }: ObservationRow): Target {
  return host
    ? (parseTarget(host) ?? { type: 'host', address: host })
    : { type: 'repository', address: t('Scanned code and images') };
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

/** The firm's template for the rule gives the words, if there is one. The rating and the evidence are the scanner's. */
async function wordingFor(
  work: Work,
  assessment: AssessmentRow,
  scanned: ScannedDraft,
  rule: string,
  group: ObservationRow[],
): Promise<{ wording: NewFinding; warning?: string }> {
  const template = await templateForRule(work, rule);
  if (!template) return { wording: scanned };
  const [first, ...others] = new Set(group.map((observation) => targetOf(observation).address));
  const asset =
    others.length > 0
      ? inLanguage(assessment.language, () =>
          t('{first} and {count, plural, one {# other host} other {# other hosts}}', { first, count: others.length }),
        )
      : first;
  const filled = await fillTemplate(work, await templateFor(work, assessment, template), assessment, asset);
  const worded = await withOwnImages(work, assessment, filled);
  const { severity } = scanned;
  const agrees = template.severity === severity;
  const cvssVector = (agrees ? worded.cvssVector : null) ?? scanned.cvssVector;
  const wording = { ...worded, severity, cvssVector, evidence: scanned.evidence || worded.evidence };
  if (agrees) return { wording };
  const ratings = t('the scanner’s rating, {severity}. Its template says {severity2}', {
    severity: SEVERITY_LABELS[severity],
    severity2: SEVERITY_LABELS[template.severity],
  });
  return { wording, warning: t('“{title}” has {ratings}.', { title: worded.title, ratings }) };
}

interface Promoted {
  finding: FindingRow;
  warning?: string;
}

/** A worse result raises the finding, unless an engineer has already given a reason against that very rating. */
async function join(
  work: Work,
  earlier: FindingRow,
  scanned: ScannedDraft,
  locations: LocationInput[],
): Promise<Promoted> {
  const { severity, cvssVector } = scanned;
  if (worstFirst(severity, earlier.severity) >= 0) return { finding: await extendFinding(work, earlier, locations) };
  const [was, found] = [SEVERITY_LABELS[earlier.severity], SEVERITY_LABELS[severity]];
  const isOverruled = earlier.severityReason && worstFirst(severity, severityOfScore(earlier.cvssScore ?? 0)) >= 0;
  return {
    finding: await extendFinding(work, earlier, locations, isOverruled ? undefined : { severity, cvssVector }),
    warning: isOverruled
      ? t('{reference} stays {was}, for the reason that it gives. The scanner says {found}.', {
          reference: earlier.reference,
          was,
          found,
        })
      : t('{reference} was raised from {was} to {found}.', { reference: earlier.reference, was, found }),
  };
}

async function write(
  work: Work,
  assessment: AssessmentRow,
  scanned: ScannedDraft,
  origin: { rule: string; locations: LocationInput[] },
  group: ObservationRow[],
): Promise<Promoted> {
  const { wording, warning } = await wordingFor(work, assessment, scanned, origin.rule, group);
  return { finding: await createFinding(work, assessment, wording, origin), warning };
}

/** Makes one finding of each rule, with a location for each observation. */
async function promote(
  work: Work,
  scanId: string,
  { assessmentId, ...selection }: Promotion,
): Promise<{ ids: string[]; warnings: string[] }> {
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
  const warnings: string[] = [];
  for (const [rule, group] of groupByRule(fresh)) {
    const locations = group.map((observation) => ({
      assetId: assetIds.get(targetOf(observation).address) as string,
      place: observation.place,
    }));
    // A result must not vanish into a finding that is over.
    const earlier = existing.find(
      ({ scannerRule, status }) => scannerRule === rule && status !== 'fixed' && status !== 'false-positive',
    );
    const scanned = await draftFrom(work, scanId, group);
    const { finding, warning } = earlier
      ? await join(work, earlier, scanned, locations)
      : await write(work, assessment, scanned, { rule, locations }, group);
    if (warning) warnings.push(warning);
    if (earlier && earlier.severity !== finding.severity)
      edits.push({ findingId: finding.id, field: 'severity', before: earlier.severity, after: finding.severity });
    edits.push({
      findingId: finding.id,
      field: earlier ? 'locations' : 'added',
      before: '',
      after: t('{count, plural, one {# location} other {# locations}} from a scan', { count: group.length }),
    });
    await setStatus(work, scan, group, { status: 'promoted', findingId: finding.id });
    findingIds.add(finding.id);
  }
  if (fresh.length > 0) await noteTextChange(work, [assessmentId], edits);
  return { ids: [...findingIds], warnings };
}

export const promoteFlow: Module = {
  routes: [
    command(
      scanCalls['POST /scans/:id/promote'],
      {
        roles: scanLifecycle.moves.promote.who,
        subject: scanScope,
      },
      async ({ work, params, body }) => {
        const { ids, warnings } = await promote(work, params.id, body);
        return { findings: await findingResource.find(work, inArray(findings.id, ids)), warnings };
      },
    ),
  ],
};

import { readFile } from 'node:fs/promises';
import { eq, inArray, sql } from 'drizzle-orm';
import { hostOf } from '@contract/addresses';
import { uploadUrl } from '@contract/markdown';
import { worstFirst } from '@contract/severity';
import { countOf } from '@contract/words/nouns';
import { assetScope } from '../access/assets';
import { addFinding } from '../flows/writing/write-finding';
import { assessmentResource, checklistResource } from '../modules/assessments';
import { rate } from '../modules/findings';
import { uploadResource } from '../modules/uploads';
import type { Work } from '../platform/context';
import { allOf } from '../platform/database/sql';
import { packagePath } from '../platform/paths';
import { updateRecord } from '../platform/resource/routes';
import type { AssessmentRow } from '../schema/assessments';
import { findingTemplates } from '../schema/desk';
import type { FindingRow } from '../schema/findings';
import { checklistSteps } from '../schema/preparation';
import type { Round } from './engagements';
import { FINDINGS, type SampleFinding } from './findings';
import { sampleRatings, writeSections } from './reports';
import type { World } from './world';

async function attach(
  work: Work,
  { id, customerId, projectId }: AssessmentRow,
  { file, caption }: NonNullable<SampleFinding['screenshot']>,
): Promise<string> {
  const stored = await work.runtime.files.keepBytes(await readFile(packagePath('server/demo/screenshots', file)));
  const values = {
    assessmentId: id,
    customerId,
    projectId,
    name: file,
    contentType: 'image/png',
    shared: false,
    createdById: work.actor.userId,
  };
  return `\n\n![${caption}](${uploadUrl((await uploadResource.insert(work, { ...values, ...stored })).id)})`;
}

function summaryOf(host: string, written: (FindingRow & Pick<SampleFinding, 'inBrief'>)[]): string {
  const ranked = written.toSorted((a, b) => worstFirst(a.severity, b.severity));
  return [
    `We tested ${host} for five days and report ${countOf(written.length, 'finding')}. In order of urgency:`,
    ranked.map(({ inBrief, reference }) => `- ${inBrief} ([](#${reference}))`).join('\n'),
    'The first of these should be fixed before the next release. None needs a redesign, and each can be retested as soon as its fix is live.',
  ].join('\n\n');
}

/** Writes a round's findings and, once testing is over, its summary. */
export async function writeUp(
  world: World,
  assessment: AssessmentRow,
  round: Round,
  isFinished: boolean,
): Promise<void> {
  const work = (): Work => world.as(round.engineer, round.starts + 1);
  const asset = await assetScope.load(work(), world.id(`${assessment.projectId}.asset`));
  const host = hostOf(asset.address);
  const written = [];
  for (const key of round.findings) {
    const { place, screenshot, inBrief, ...text }: SampleFinding = FINDINGS[key];
    const evidence =
      text.evidence.replaceAll('HOST', host) + (screenshot ? await attach(work(), assessment, screenshot) : '');
    const finding = await addFinding(work(), assessment.id, {
      ...text,
      evidence,
      custom: sampleRatings(rate(text).severity),
      locations: [{ assetId: asset.id, place }],
    });
    world.ids.set(`${assessment.id}.${key}`, finding.id);
    written.push({ ...finding, inBrief });
  }
  if (!isFinished) return;
  await writeSections(work(), assessment, written);
  await settleSteps(work(), assessment.id, written);
  await updateRecord(work(), assessmentResource, assessment.id, {
    executiveSummary: summaryOf(host, written),
    limitations: 'Testing was limited to the agreed days and targets, and to office hours.',
  });
}

/** A step fails if a template for it has the CWE of one of the findings. */
async function settleSteps(
  work: Work,
  assessmentId: string,
  written: { id: string; cwe: number | null }[],
): Promise<void> {
  const ofTest = eq(checklistSteps.assessmentId, assessmentId);
  const { cwe, stepCodes } = findingTemplates;
  const templates = await work.db.select({ cwe, stepCodes }).from(findingTemplates);
  const state = sql`case when ${checklistSteps.code} = '' then 'done' else 'passed' end`;
  await checklistResource.saveAll(work, ofTest, { state }, 'ticked');
  for (const finding of written) {
    const codes = templates.filter((each) => each.cwe === finding.cwe).flatMap((each) => each.stepCodes);
    const [step] = await work.db
      .select()
      .from(checklistSteps)
      .where(allOf(ofTest, inArray(checklistSteps.code, codes)));
    if (step)
      await checklistResource.save(
        work,
        step,
        { state: 'failed', findingIds: [...step.findingIds, finding.id] },
        'ticked',
      );
  }
}

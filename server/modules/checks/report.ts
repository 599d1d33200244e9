import { eq } from 'drizzle-orm';
import { FINDING_SECTIONS } from '@contract/lifecycles/findings';
import { escapeMarkdown } from '@contract/markdown';
import { proseOf } from '@contract/prose';
import type { Check } from '@contract/schemas/assessments';
import { fieldLabel } from '@contract/text';
import type { Context } from '../../platform/context';
import { allOf, among } from '../../platform/database/sql';
import { REPORT_TEXTS, type AssessmentRow } from '../../schema/assessments';
import { assets, type AssetRow } from '../../schema/assets';
import { assessmentFindings, findingLocations, findings, type FindingRow } from '../../schema/findings';
import { projectAssets } from '../../schema/projects';

/** One field of the report. */
export interface Text {
  finding?: FindingRow;
  field: string;
  markdown: string;
  /** Its sentences, without code. */
  prose: string;
}

export interface Report {
  assessment: AssessmentRow;
  findings: FindingRow[];
  texts: Text[];
  scope: AssetRow[];
  /** By finding. */
  affected: Map<string, AssetRow[]>;
}

export type Rule = (report: Report, context: Context) => Check[] | Promise<Check[]>;

export function checkAt({ finding, field }: Text, rule: string, problem: string, quote?: string): Check {
  const place = finding ? `${finding.reference}, ${fieldLabel(field).toLowerCase()}` : fieldLabel(field);
  return { rule, message: `${place}: ${problem}`, findingId: finding?.id ?? null, field, quote };
}

export function checkOn({ id, reference, title }: FindingRow, field: string, rule: string, problem: string): Check {
  return { rule, message: `${reference}, “${title}”, ${problem}`, findingId: id, field };
}

async function textsOf(assessment: AssessmentRow, held: FindingRow[]): Promise<Text[]> {
  const texts: Text[] = [];
  function add(field: string, markdown: string, finding?: FindingRow): void {
    if (markdown.trim()) texts.push({ finding, field, markdown, prose: proseOf(markdown) });
  }
  for (const field of REPORT_TEXTS) add(field, assessment[field]);
  for (const finding of held) {
    add('title', escapeMarkdown(finding.title), finding);
    for (const section of FINDING_SECTIONS) add(section, finding[section], finding);
    // Parsing a long report must not hold up other requests.
    await new Promise(setImmediate);
  }
  return texts;
}

/** With `onlyFindingId`, the texts are those of that finding alone. */
export async function readReport({ db }: Context, assessment: AssessmentRow, onlyFindingId?: string): Promise<Report> {
  const included = allOf(eq(assessmentFindings.assessmentId, assessment.id), eq(assessmentFindings.included, true));
  const isHeld = among(findings.id, assessmentFindings.findingId, included);
  const held = await db.select().from(findings).where(isHeld).orderBy(findings.number);
  const located = await db
    .selectDistinctOn([findingLocations.findingId, assets.id], { findingId: findingLocations.findingId, asset: assets })
    .from(findingLocations)
    .innerJoin(assets, eq(assets.id, findingLocations.assetId))
    .where(allOf(eq(findingLocations.inDraft, true), among(findingLocations.findingId, findings.id, isHeld)));
  const affected = new Map(held.map(({ id }): [string, AssetRow[]] => [id, []]));
  for (const { findingId, asset } of located) affected.get(findingId)?.push(asset);
  const inScope = among(assets.id, projectAssets.assetId, eq(projectAssets.projectId, assessment.projectId));
  const texts = await textsOf(
    assessment,
    held.filter(({ id }) => !onlyFindingId || id === onlyFindingId),
  );
  return {
    assessment,
    affected,
    findings: held,
    texts: texts.filter(({ finding }) => finding || !onlyFindingId),
    scope: await db.select().from(assets).where(inScope),
  };
}

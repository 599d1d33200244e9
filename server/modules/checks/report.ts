import { isMarkdown, markdownOf, pathOf, valueInWords } from '@contract/finding-fields';
import { language } from '@contract/i18n';
import { NAMED, type ReportValues } from '@contract/placeholders';
import type { Section } from '@contract/schemas/report-types';
import { eq } from 'drizzle-orm';
import { escapeMarkdown } from '@contract/markdown';
import { OBJECT_SIGN, proseOf } from '@contract/prose';
import type { Check } from '@contract/schemas/assessments';
import { inQuotes, inSentence } from '@contract/text';
import { loadFields } from '../../access/finding-fields';
import { loadSections, textsOfReport } from '../../access/outline';
import { fieldsOfType, loadType } from '../../access/report-types';
import { loadValues } from '../../access/report-values';
import { loadWords } from '../../access/words';
import type { Context } from '../../platform/context';
import { allOf, among } from '../../platform/database/sql';
import { type AssessmentRow } from '../../schema/assessments';
import { assets, type AssetRow } from '../../schema/assets';
import { assessmentFindings, findingLocations, findings, type FieldRow, type FindingRow } from '../../schema/findings';
import { projectAssets } from '../../schema/projects';

/** One field of the report. */
export interface Text {
  finding?: FindingRow;
  field: string;
  label: string;
  /** It is the report type's, and nobody has changed it here. */
  isStandard?: boolean;
  /** It is one line, in which Markdown means nothing. */
  isPlain?: boolean;
  markdown: string;
  /** Its sentences, without code. */
  prose: string;
}

export interface Report {
  assessment: AssessmentRow;
  findings: FindingRow[];
  texts: Text[];
  sections: Section[];
  /** Those of its type. */
  fields: FieldRow[];
  values: ReportValues;
  scope: AssetRow[];
  /** By finding. */
  affected: Map<string, AssetRow[]>;
}

export type Rule = (report: Report, context: Context) => Check[] | Promise<Check[]>;

export function checkAt({ finding, field, label }: Text, rule: string, problem: string, quote?: string): Check {
  const place = finding ? `${finding.reference}, ${inSentence(label)}` : label;
  return { rule, message: `${place}: ${problem}`, findingId: finding?.id ?? null, field, quote };
}

export function checkOn({ id, reference, title }: FindingRow, field: string, rule: string, problem: string): Check {
  return { rule, message: `${reference}, ${inQuotes(title)}, ${problem}`, findingId: id, field };
}

/** The prose is worked out only for a rule that reads it. */
function textOf(text: Omit<Text, 'prose'>): Text {
  let prose: string | undefined;
  return {
    ...text,
    get prose() {
      return (prose ??= proseOf(text.markdown).replace(NAMED, OBJECT_SIGN));
    },
  };
}

/** An internal field reaches nobody outside the firm, so nothing in it is a fault. */
function textsOfFinding(finding: FindingRow, fields: FieldRow[]): Omit<Text, 'prose'>[] {
  return fields
    .filter(({ internal }) => !internal)
    .flatMap((field) => {
      const place = { finding, field: pathOf(field), label: field.label };
      if (isMarkdown(field)) return { ...place, markdown: markdownOf(finding, field) };
      const isTyped =
        !field.builtIn && (field.type === 'text' || (field.type === 'choices' && field.choices.length === 0));
      const line =
        field.key === 'title' ? finding.title : isTyped ? valueInWords(field, finding.custom[field.key]) : '';
      return { ...place, isPlain: true, markdown: escapeMarkdown(line) };
    });
}

/** With `onlyFindingId`, the texts are those of that finding alone. */
export async function readReport(context: Context, assessment: AssessmentRow, onlyFindingId?: string): Promise<Report> {
  const { db } = context;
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
  const [sections, registry] = [await loadSections(db, assessment), await loadFields(db)];
  const words = await loadWords(db, language());
  const labeled = registry.map((field) => ({ ...field, label: words.of(field.label) }));
  const standard = sections.flatMap(({ key, isStandard }) => (isStandard ? `section.${key}` : []));
  const texts = [
    ...(onlyFindingId ? [] : textsOfReport(assessment, sections)).map((text) => ({
      ...text,
      isStandard: standard.includes(text.field),
    })),
    ...held
      .filter(({ id }) => !onlyFindingId || id === onlyFindingId)
      .flatMap((finding) => textsOfFinding(finding, labeled)),
  ];
  return {
    assessment,
    affected,
    findings: held,
    texts: texts.filter(({ markdown }) => markdown.trim()).map(textOf),
    sections,
    fields: fieldsOfType((await loadType(db, assessment.reportTypeId)).look, registry),
    values: await loadValues(context, assessment),
    scope: await db.select().from(assets).where(inScope),
  };
}

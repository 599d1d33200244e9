import { createHash } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { REPORT_TEXT_FIELDS } from '@contract/schemas/desk';
import { isAppendix, type Section, type TypeSection } from '@contract/schemas/report-types';
import type { Db } from '../platform/database/database';
import type { AssessmentRow } from '../schema/assessments';
import { reportSections } from '../schema/desk';
import { assessmentContentScope } from './assessments';
import { defineOwnedScope } from './deletions';
import { loadTypeFor } from './report-types';

type SectionRow = typeof reportSections.$inferSelect;

export const sectionScope = defineOwnedScope('section', reportSections, (actor) =>
  assessmentContentScope.holds(actor, reportSections.assessmentId),
);

/** A section has its id before it has a row. */
export const sectionIdOf = (assessmentId: string, key: string): string =>
  createHash('sha256')
    .update(`${assessmentId} ${key}`)
    .digest('hex')
    .replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-a$4-$5');

function merged(assessmentId: string, key: string, standard?: TypeSection, row?: SectionRow): Section {
  return {
    ...{ key, id: sectionIdOf(assessmentId, key), version: row?.version ?? 0, hint: standard?.hint ?? '' },
    title: row?.title ?? standard?.title ?? '',
    text: row?.text ?? standard?.text ?? '',
    appendix: row?.appendix ?? (standard !== undefined && isAppendix(standard)),
    shown: row?.shown ?? standard?.shown ?? true,
    isStandard: typeof row?.text !== 'string',
    isOwn: !standard,
  };
}

/** A section that its type has lost stays if someone wrote in it. */
export function outlineFrom(assessmentId: string, standards: TypeSection[], rows: SectionRow[] = []): Section[] {
  const byKey = new Map(standards.map((standard) => [standard.key, standard]));
  const kept = rows.filter(({ key, text }) => byKey.has(key) || text !== null);
  const keys = kept
    .filter(({ position }) => position !== null)
    .toSorted((a, b) => Number(a.position) - Number(b.position))
    .map(({ key }) => key);
  for (const [index, { key }] of standards.entries())
    if (!keys.includes(key)) keys.splice(keys.indexOf(standards[index - 1]?.key ?? '') + 1, 0, key);
  for (const { key, appendix } of kept)
    if (!keys.includes(key)) keys.splice(appendix ? keys.length : keys.indexOf('findings'), 0, key);
  return keys.map((key) =>
    merged(
      assessmentId,
      key,
      byKey.get(key),
      kept.find((row) => row.key === key),
    ),
  );
}

export async function loadSections(db: Db, assessment: AssessmentRow): Promise<Section[]> {
  const { id } = assessment;
  const rows = await db
    .select()
    .from(reportSections)
    .where(eq(reportSections.assessmentId, id))
    .orderBy(reportSections.createdAt, reportSections.key);
  return outlineFrom(id, (await loadTypeFor(db, assessment)).look.sections, rows);
}

export interface ReportText {
  /** As a check, a comment or a change names it. */
  field: string;
  label: string;
  markdown: string;
}

/** The texts of the sections that are shown, in reading order. Four of them go on in a field of the assessment. */
export function textsOfReport(assessment: AssessmentRow, sections: Section[]): ReportText[] {
  return sections
    .filter(({ shown }) => shown)
    .flatMap(({ key, title: label, text }) => [
      { field: `section.${key}`, label, markdown: text },
      ...REPORT_TEXT_FIELDS.filter((field) => field === key).map((field) => ({
        field,
        label,
        markdown: assessment[field],
      })),
    ]);
}

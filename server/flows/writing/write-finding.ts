import { pathOf, valueInWords } from '@contract/finding-fields';
import { eq } from 'drizzle-orm';
import { findingCalls } from '@contract/calls/findings';
import { t } from '@contract/i18n';
import { baseOf, firstSpoken } from '@contract/languages';
import { FINDING_SECTIONS } from '@contract/lifecycles/findings';
import { TEAM } from '@contract/roles';
import { FindingChanges, NewFinding, StaffFinding } from '@contract/schemas/findings';
import { Insertion } from '@contract/schemas/templates';
import { assessmentScope, lockAssessmentFor } from '../../access/assessments';
import { assetScope } from '../../access/assets';
import { templateScope } from '../../access/desk';
import { loadFields } from '../../access/finding-fields';
import { findingScope } from '../../access/findings';
import { loadWords } from '../../access/words';
import { noteTextChange } from '../../modules/assessments';
import { createFinding, deleteDraft, findingResource, reviseFinding } from '../../modules/findings';
import { returnToTriage } from '../../modules/scans';
import { fillTemplate, generalize, templateIn } from '../../modules/templates';
import type { Work } from '../../platform/context';
import { among } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import { removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand } from '../../platform/resource/routes';
import { changedFields } from '../../platform/resource/writer';
import { assessments, type AssessmentRow } from '../../schema/assessments';
import type { TemplateRow } from '../../schema/desk';
import { assessmentFindings, WORDING_FIELDS, type FieldRow, type FindingRow } from '../../schema/findings';
import { withOwnImages } from './template-images';

const wholeText = (finding: FindingRow): string =>
  [finding.title, ...FINDING_SECTIONS.map((section) => finding[section])].filter(Boolean).join('\n\n');

export async function addFinding(work: Work, assessmentId: string, input: NewFinding): Promise<FindingRow> {
  const { assessment } = await lockAssessmentFor(work, assessmentId, 'addFinding');
  const finding = await createFinding(work, assessment, input);
  await noteTextChange(
    work,
    [assessmentId],
    [{ findingId: finding.id, field: 'added', before: '', after: wholeText(finding) }],
  );
  return finding;
}

/** A template in the report's language, or in the one that is asked for. */
export async function templateFor(
  work: Work,
  assessment: AssessmentRow,
  template: TemplateRow,
  asked?: string,
): Promise<TemplateRow> {
  const code = asked || assessment.language;
  const spoken = firstSpoken([code]);
  const translated = templateIn(template, code, spoken && (await loadWords(work.db, spoken)));
  const isUntranslated = baseOf(code) !== baseOf(template.language) && changedFields(template, translated).length === 0;
  if (asked && isUntranslated) throw invalid({ language: t('This template has no such translation.') });
  return translated;
}

/** The words of a template, or of a past finding that the writer may read, as they fit this assessment. */
export async function wordingFrom(work: Work, assessment: AssessmentRow, input: Insertion): Promise<NewFinding> {
  const source = input.findingId
    ? (await generalize(work, await findingScope.load(work, input.findingId))).template
    : await templateFor(work, assessment, await templateScope.load(work, input.templateId ?? ''), input.language);
  const asset = input.assetId ? await assetScope.load(work, input.assetId) : undefined;
  const wording = await withOwnImages(work, assessment, await fillTemplate(work, source, assessment, asset?.address));
  return { ...wording, locations: asset ? [{ assetId: asset.id, place: '' }] : [] };
}

async function insertFinding(work: Work, assessmentId: string, input: Insertion): Promise<FindingRow> {
  const { assessment } = await lockAssessmentFor(work, assessmentId, 'addFinding');
  return addFinding(work, assessmentId, await wordingFrom(work, assessment, input));
}

/** Each field that a report prints, as text to compare. Locations take a query, so only a change that names them gets them. */
async function printedFields(
  work: Work,
  finding: FindingRow,
  changes: FindingChanges,
  registry: FieldRow[],
): Promise<Record<string, string>> {
  const own = registry.filter(({ builtIn, internal }) => !builtIn && !internal);
  const fields = Object.fromEntries([
    ...WORDING_FIELDS.flatMap((field) => (field === 'custom' ? [] : [[field, String(finding[field] ?? '')] as const])),
    ...own.map((field) => [pathOf(field), valueInWords(field, finding.custom[field.key])] as const),
  ]);
  if (!changes.locations) return fields;
  const { locations } = StaffFinding.parse(await findingResource.show(work, finding.id));
  return { ...fields, locations: locations.map(({ asset, place }) => `${asset.name} ${place}`.trim()).join('\n') };
}

/** Locks the assessments that hold a finding before the finding, as an approval does, so that the two cannot deadlock. */
export async function lockWithHolders(work: Work, id: string): Promise<{ finding: FindingRow; holderIds: string[] }> {
  await findingScope.load(work, id);
  const holders = await work.db
    .select({ id: assessments.id })
    .from(assessments)
    .where(among(assessments.id, assessmentFindings.assessmentId, eq(assessmentFindings.findingId, id)))
    .orderBy(assessments.id)
    .for('no key update');
  return { finding: await findingScope.lock(work, id), holderIds: holders.map((holder) => holder.id) };
}

async function discardFinding(work: Work, id: string): Promise<void> {
  const { finding, holderIds } = await lockWithHolders(work, id);
  await returnToTriage(work, id);
  await deleteDraft(work, finding);
  await noteTextChange(work, holderIds, [
    { field: 'deleted', before: `${finding.reference} ${finding.title}`, after: '' },
  ]);
}

export async function changeFinding(work: Work, id: string, changes: FindingChanges): Promise<FindingRow> {
  const { finding, holderIds } = await lockWithHolders(work, id);
  const registry = await loadFields(work.db);
  const before = await printedFields(work, finding, changes, registry);
  const revised = await reviseFinding(work, finding, changes, registry);
  if (!revised) return finding;
  const edits = Object.entries(await printedFields(work, revised, changes, registry))
    .map(([field, after]) => ({ findingId: id, field, before: before[field] ?? '', after, byModel: changes.byModel }))
    .filter((edit) => edit.before !== edit.after);
  await noteTextChange(work, holderIds, edits);
  return finding;
}

export const writeFindingFlow: Module = {
  routes: [
    recordCommand(
      findingResource,
      findingCalls['POST /assessments/:id/findings'],
      { roles: TEAM, subject: assessmentScope },
      addFinding,
    ),
    recordCommand(
      findingResource,
      findingCalls['POST /assessments/:id/findings/insert'],
      {
        roles: TEAM,
        subject: assessmentScope,
      },
      insertFinding,
    ),
    recordCommand(
      findingResource,
      findingCalls['POST /findings/:id'],
      {
        roles: [...TEAM, 'proofreader'],
      },
      changeFinding,
    ),
    removal(findingCalls['DELETE /findings/:id'], { roles: TEAM, subject: findingScope }, ({ work, params }) =>
      discardFinding(work, params.id).then(() => ({})),
    ),
  ],
};

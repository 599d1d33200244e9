import { eq } from 'drizzle-orm';
import { FINDING_SECTIONS } from '@contract/lifecycles/findings';
import { TEAM } from '@contract/roles';
import { FindingChanges, NewFinding, StaffFinding } from '@contract/schemas/findings';
import { Insertion } from '@contract/schemas/templates';
import { assessmentScope, lockAssessmentFor } from '../access/assessments';
import { assetScope } from '../access/assets';
import { findingScope } from '../access/findings';
import { templateScope } from '../access/writing';
import { noteTextChange } from '../modules/assessments';
import { createFinding, deleteDraft, findingResource, reviseFinding } from '../modules/findings';
import { returnToTriage } from '../modules/scans';
import { fillTemplate, generalize } from '../modules/templates';
import type { Work } from '../platform/context';
import { among } from '../platform/database/sql';
import { removal } from '../platform/http/route';
import type { Module } from '../platform/module';
import { recordCommand } from '../platform/resource/routes';
import { assessments } from '../schema/assessments';
import { assessmentFindings, WORDING_FIELDS, type FindingRow } from '../schema/findings';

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

/** Starts a finding from a template, or from a past finding that the writer may read. */
async function insertFinding(work: Work, assessmentId: string, input: Insertion): Promise<FindingRow> {
  const { assessment } = await lockAssessmentFor(work, assessmentId, 'addFinding');
  const template = input.findingId
    ? (await generalize(work, await findingScope.load(work, input.findingId))).template
    : await templateScope.load(work, input.templateId ?? '');
  const asset = input.assetId ? await assetScope.load(work, input.assetId) : undefined;
  const wording = await fillTemplate(work, template, assessment, asset?.address);
  return addFinding(work, assessmentId, { ...wording, locations: asset ? [{ assetId: asset.id, place: '' }] : [] });
}

/** Each field that a report prints, as text to compare. Locations take a query, so only a change that names them gets them. */
async function printedFields(
  work: Work,
  finding: FindingRow,
  changes: FindingChanges,
): Promise<Record<string, string>> {
  const fields = Object.fromEntries(WORDING_FIELDS.map((field) => [field, String(finding[field] ?? '')]));
  if (!changes.locations) return fields;
  const { locations } = StaffFinding.parse(await findingResource.show(work, finding.id));
  return { ...fields, locations: locations.map(({ asset, place }) => `${asset.name} ${place}`.trim()).join('\n') };
}

/** Locks the assessments that hold a finding before the finding, as an approval does, so that the two cannot deadlock. */
async function lockWithHolders(work: Work, id: string): Promise<{ finding: FindingRow; holderIds: string[] }> {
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

async function changeFinding(work: Work, id: string, changes: FindingChanges): Promise<FindingRow> {
  const { finding, holderIds } = await lockWithHolders(work, id);
  const before = await printedFields(work, finding, changes);
  const revised = await reviseFinding(work, finding, changes);
  if (!revised) return finding;
  const edits = Object.entries(await printedFields(work, revised, changes))
    .map(([field, after]) => ({ findingId: id, field, before: before[field] ?? '', after, byModel: changes.byModel }))
    .filter((edit) => edit.before !== edit.after);
  await noteTextChange(work, holderIds, edits);
  return finding;
}

export const writeFindingFlow: Module = {
  routes: [
    recordCommand(
      findingResource,
      '/assessments/:id/findings',
      { summary: 'Write a finding', roles: TEAM, subject: assessmentScope, body: NewFinding },
      addFinding,
    ),
    recordCommand(
      findingResource,
      '/assessments/:id/findings/insert',
      {
        summary: 'Start a finding from a template or a past finding',
        roles: TEAM,
        subject: assessmentScope,
        body: Insertion,
      },
      insertFinding,
    ),
    recordCommand(
      findingResource,
      '/findings/:id',
      {
        summary: 'Change a finding, which makes an unpublished revision',
        roles: [...TEAM, 'proofreader'],
        body: FindingChanges,
      },
      changeFinding,
    ),
    removal(
      '/findings/:id',
      { summary: 'Delete a finding that was never published', roles: TEAM, subject: findingScope, reply: {} },
      ({ work, params }) => discardFinding(work, params.id).then(() => ({})),
    ),
  ],
};

import { findingCalls } from '@contract/calls/findings';
import { templateCalls } from '@contract/calls/templates';
import {
  bodyOfFinding,
  bodyOfTemplate,
  fieldOf,
  valuesOfFinding,
  valuesOfTemplate,
  type Wording,
} from '@contract/document-values';
import { isMarkdown, pathOf } from '@contract/finding-fields';
import { REPORT_TEXT_FIELDS } from '@contract/schemas/desk';
import type { Finding } from '@contract/schemas/findings';
import { SectionChanges } from '@contract/schemas/report-types';
import type { FindingTemplate } from '@contract/schemas/templates';
import { assessmentScope, loadAssessmentContent } from '../../access/assessments';
import { noteScope } from '../../access/collaboration';
import { templateScope } from '../../access/desk';
import { loadFields } from '../../access/finding-fields';
import { loadSections, sectionIdOf } from '../../access/outline';
import { assessmentResource, changeSection } from '../../modules/assessments';
import { findingResource } from '../../modules/findings';
import { noteResource } from '../../modules/notes';
import type { DocumentKind, DocumentKinds } from '../../modules/shared-documents';
import { changeTemplate, templateResource } from '../../modules/templates';
import type { Context, Work } from '../../platform/context';
import { forbidden } from '../../platform/errors';
import type { Resource } from '../../platform/resource/resource';
import { updateRecord } from '../../platform/resource/routes';
import { parseInput } from '../../platform/validation';
import { assessments } from '../../schema/assessments';
import { findingTemplates } from '../../schema/desk';
import { findings } from '../../schema/findings';
import { notes } from '../../schema/notebook';
import { changeFinding, lockWithHolders } from './write-finding';

const mayEdit = async (resource: Pick<Resource, 'show'>, context: Context, id: string): Promise<boolean> =>
  ((await resource.show(context, id)).can as string[]).includes('edit');

/** Splits off the Markdown fields, and names each of the firm's own fields although it is empty. */
async function withTexts(
  { db }: Work,
  wording: Wording,
  ...more: string[]
): Promise<{ texts: Record<string, string>; values: object }> {
  const fields = await loadFields(db);
  const names = [...fields.filter(isMarkdown).map(pathOf), ...more];
  const empty = fields.filter(({ builtIn }) => !builtIn).map((field) => [pathOf(field), undefined] as const);
  return {
    texts: Object.fromEntries(names.map((name) => [name, (Reflect.get(wording, name) as string | undefined) ?? ''])),
    values: { ...Object.fromEntries(empty), ...wording },
  };
}

const finding: DocumentKind = {
  table: findings,
  noun: 'finding',
  fieldOf,
  changedBy: /^findingField\./,
  mayWrite: (context, id) => mayEdit(findingResource, context, id),
  async lock(work, id) {
    const { customerId } = (await lockWithHolders(work, id)).finding;
    const shown = (await findingResource.show(work, id)) as Finding;
    return { customerId, ...(await withTexts(work, valuesOfFinding(shown), 'internalNotes')) };
  },
  write(work, id, changes, byModel) {
    const body = { ...bodyOfFinding(changes as Partial<Wording>), autosave: true, byModel };
    return changeFinding(work, id, parseInput(findingCalls['POST /findings/:id'].body, body));
  },
};

const template: DocumentKind = {
  table: findingTemplates,
  noun: 'template',
  fieldOf,
  changedBy: finding.changedBy,
  mayWrite: (context, id) => mayEdit(templateResource, context, id),
  async lock(work, id) {
    await templateScope.lock(work, id);
    const shown = (await templateResource.show(work, id)) as FindingTemplate;
    return { customerId: null, ...(await withTexts(work, valuesOfTemplate(shown))) };
  },
  async write(work, id, changes) {
    if (!(await mayEdit(templateResource, work, id))) throw forbidden();
    await changeTemplate(
      work,
      id,
      parseInput(templateCalls['POST /findingtemplates/:id'].body, bodyOfTemplate(changes as Partial<Wording>)),
    );
  },
};

/** A report's own texts and those of its sections. Each of its findings is a document by itself. */
const report: DocumentKind = {
  table: assessments,
  noun: 'assessment',
  changedBy: /^reportType\.|^section\.created/,
  async mayWrite(context, id) {
    await loadAssessmentContent(context, id);
    return mayEdit(assessmentResource, context, id);
  },
  async lock(work, id) {
    const assessment = await assessmentScope.lock(work, id);
    const sections = await loadSections(work.db, assessment);
    const texts = Object.fromEntries([
      ...REPORT_TEXT_FIELDS.map((field) => [field, assessment[field]] as const),
      ...sections.map(({ key, text }) => [`section.${key}`, text] as const),
    ]);
    return { customerId: assessment.customerId, texts, parts: sections.map((section) => section.id) };
  },
  async write(work, id, changes, byModel) {
    for (const [field, text] of Object.entries(changes)) {
      const key = /^section\.(.+)/.exec(field)?.[1];
      if (key) await changeSection(work, id, sectionIdOf(id, key), parseInput(SectionChanges, { text, byModel }));
      else await updateRecord(work, assessmentResource, id, { [field]: text, byModel });
    }
  },
};

const note: DocumentKind = {
  table: notes,
  noun: 'note',
  mayWrite: (context, id) => mayEdit(noteResource, context, id),
  async lock(work, id) {
    const { customerId, title, text } = await noteScope.lock(work, id);
    return { customerId, texts: { text }, values: { title } };
  },
  write: (work, id, changes) => updateRecord(work, noteResource, id, changes),
};

export const KINDS: DocumentKinds = { finding, note, report, template };

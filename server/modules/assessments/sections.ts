import { randomBytes } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { reportTypeCalls } from '@contract/calls/report-types';
import { t } from '@contract/i18n';
import { WRITERS } from '@contract/records/checks';
import {
  MOST_SECTIONS,
  needsFindings,
  type NewSection,
  type Section,
  type SectionChanges,
} from '@contract/schemas/report-types';
import { assessmentScope, loadAssessmentContent, lockAssessmentFor } from '../../access/assessments';
import { requireOwnImages } from '../../access/files';
import { loadSections, sectionIdOf } from '../../access/outline';
import type { Work } from '../../platform/context';
import { ApiError, conflict, invalid, notFound } from '../../platform/errors';
import { command, read, removal, type Route } from '../../platform/http/route';
import { changedFields } from '../../platform/resource/writer';
import type { AssessmentRow } from '../../schema/assessments';
import { reportSections } from '../../schema/desk';
import { assessmentResource } from './resource';
import { sectionResource } from './section-resource';
import { logEdits } from './text-changes';

type Overrides = Partial<
  Pick<typeof reportSections.$inferSelect, 'title' | 'text' | 'appendix' | 'shown' | 'position'>
>;

const inWords = (sections: Section[]): string =>
  sections
    .flatMap(({ shown, appendix, title }) => (shown ? `${appendix ? `${t('Appendix:')} ` : ''}${title}` : []))
    .join('\n');

function sectionIn(sections: Section[], id: string): Section {
  const section = sections.find((each) => each.id === id);
  if (!section) throw notFound('section');
  return section;
}

async function override(
  work: Work,
  { id: assessmentId, customerId }: AssessmentRow,
  key: string,
  changes: Overrides,
): Promise<void> {
  const id = sectionIdOf(assessmentId, key);
  const [row] = await work.db.select().from(reportSections).where(eq(reportSections.id, id));
  if (!row) await sectionResource.insert(work, { ...changes, id, assessmentId, customerId, key });
  else if (changedFields(row, changes).length > 0) await sectionResource.save(work, row, changes, 'updated');
}

/** Runs a change and logs what it did, so that the history has it and an approval of the older text is refused. */
async function changing(
  work: Work,
  id: string,
  change: (assessment: AssessmentRow, before: Section[]) => Promise<unknown>,
  byModel = false,
): Promise<Section[]> {
  const { assessment } = await lockAssessmentFor(work, id, 'edit');
  const before = await loadSections(work.db, assessment);
  await change(assessment, before);
  const after = await loadSections(work.db, assessment);
  const textIn = (sections: Section[], key: string): string => sections.find((each) => each.key === key)?.text ?? '';
  const edits = [
    { field: 'sections', before: inWords(before), after: inWords(after) },
    ...[...new Set([...before, ...after].map(({ key }) => key))].map((key) => ({
      field: `section.${key}`,
      before: textIn(before, key),
      after: textIn(after, key),
      byModel,
    })),
  ].filter((edit) => edit.before !== edit.after);
  await logEdits(work, assessment, edits);
  if (edits.length > 0 && assessment.stage === 'draft')
    await assessmentResource.save(work, assessment, {}, 'text-changed');
  return after;
}

const newKey = (): string => `own${randomBytes(4).toString('hex')}`;

/** Another tool's sections, for an assessment that arrives closed. */
export async function addPastSections(work: Work, assessment: AssessmentRow, sections: NewSection[]): Promise<void> {
  if (sections.length === 0) return;
  const keys = (await loadSections(work.db, assessment)).map((section) => section.key);
  for (const section of sections) {
    const key = newKey();
    await override(work, assessment, key, section);
    keys.splice(section.appendix ? keys.length : keys.indexOf('findings'), 0, key);
  }
  await putInOrder(work, assessment, keys);
}

export async function addSection(work: Work, id: string, input: NewSection): Promise<Section> {
  const key = newKey();
  const after = await changing(work, id, async (assessment, before) => {
    if (before.length >= MOST_SECTIONS)
      throw conflict(t('A report has at most {sections} sections.', { sections: MOST_SECTIONS }));
    await requireOwnImages(work, assessment.projectId, input, ['text']);
    await override(work, assessment, key, input);
    const keys = before.map((section) => section.key);
    await putInOrder(work, assessment, keys.toSpliced(input.appendix ? keys.length : keys.indexOf('findings'), 0, key));
  });
  return sectionIn(after, sectionIdOf(id, key));
}

async function putInOrder(work: Work, assessment: AssessmentRow, keys: string[]): Promise<void> {
  for (const [position, key] of keys.entries()) await override(work, assessment, key, { position });
}

export async function changeSection(
  work: Work,
  id: string,
  sectionId: string,
  { version, byModel, ...changes }: SectionChanges,
): Promise<Section> {
  async function change(assessment: AssessmentRow, before: Section[]): Promise<void> {
    const section = sectionIn(before, sectionId);
    const { key, title, appendix, isOwn } = section;
    if (version !== undefined && version !== section.version)
      throw new ApiError(409, 'stale-version', t('Someone changed this section while you had it open.'), { section });
    if (key === 'findings' && changes.shown === false) throw invalid({ shown: needsFindings() });
    if (isOwn && changes.text === null) throw invalid({ text: t('This section has no standard text.') });
    await requireOwnImages(work, assessment.projectId, { text: changes.text ?? '' }, ['text']);
    // What someone has written keeps its heading, whatever becomes of the type.
    await override(work, assessment, key, { ...(typeof changes.text === 'string' && { title, appendix }), ...changes });
  }
  return sectionIn(await changing(work, id, change, byModel), sectionId);
}

const asWriter = { roles: WRITERS, subject: assessmentScope };
const listed = (sections: Section[]): { count: number; sections: Section[] } => ({ count: sections.length, sections });

export const sectionRoutes: Route[] = [
  read(reportTypeCalls['GET /assessments/:id/sections'], asWriter, async ({ context, params }) =>
    listed(await loadSections(context.db, await loadAssessmentContent(context, params.id))),
  ),
  command(reportTypeCalls['POST /assessments/:id/sections'], asWriter, async ({ work, params, body }) => ({
    section: await addSection(work, params.id, body),
  })),
  command(reportTypeCalls['POST /assessments/:id/sections/:sectionId'], asWriter, async ({ work, params, body }) => ({
    section: await changeSection(work, params.id, params.sectionId, body),
  })),
  command(
    reportTypeCalls['POST /assessments/:id/sections/order'],
    asWriter,
    async ({ work, params, body: { items } }) => {
      const after = await changing(work, params.id, (assessment, before) => {
        const waiting = [...new Set(items)].map((id) => sectionIn(before, id).key);
        return putInOrder(
          work,
          assessment,
          before.map(({ id, key }) => (items.includes(id) ? (waiting.shift() as string) : key)),
        );
      });
      return listed(after);
    },
  ),
  removal(reportTypeCalls['DELETE /assessments/:id/sections/:sectionId'], asWriter, async ({ work, params }) => {
    await changing(work, params.id, (assessment, before) => {
      const { id, key, isOwn } = sectionIn(before, params.sectionId);
      if (key === 'findings') throw conflict(needsFindings());
      return isOwn ? sectionResource.remove(work, { id }) : override(work, assessment, key, { shown: false });
    });
    return {};
  }),
];

import { eq, isNull, sql, type SQL } from 'drizzle-orm';
import { notebookCalls, type Branch, type NewNote } from '@contract/calls/notebook';
import { t } from '@contract/i18n';
import { noteRecords, type NoteFields } from '@contract/records/notes';
import { TEAM } from '@contract/roles';
import type { Reference } from '@contract/schemas/common';
import { TypeLook } from '@contract/schemas/report-types';
import { assessmentScope, loadAssessmentAsTeam } from '../../access/assessments';
import { noteScope } from '../../access/collaboration';
import { requireOwnImages } from '../../access/files';
import { loadType } from '../../access/report-types';
import type { Context, Work } from '../../platform/context';
import { allOf, foldedContains, jsonRows, lockName, referenceTo } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import { command, read, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { defineResource } from '../../platform/resource/resource';
import { recordCommand, resourceRoutes } from '../../platform/resource/routes';
import { assessments } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { customers } from '../../schema/companies';
import { notes, type NoteRow } from '../../schema/notebook';
import { checklistSteps } from '../../schema/preparation';
import { users } from '../../schema/users';

const DEEPEST = 20;

type Place = Pick<NoteRow, 'assessmentId' | 'projectId'> & { id?: string };

/** One at a time in a notebook, or two moves could put two notes under each other. */
const lockTree = (work: Work, assessmentId: string): Promise<unknown> => lockName(work.db, `notes:${assessmentId}`);

async function requireFit(
  work: Work,
  { id, assessmentId, projectId }: Place,
  changes: Partial<NoteFields>,
): Promise<void> {
  await requireOwnImages(work, projectId, { text: changes.text }, ['text']);
  if (changes.parentId) await lockTree(work, assessmentId);
  for (let [above, depth] = [changes.parentId, 1]; above; depth += 1) {
    if (above === id) throw invalid({ parentId: t('A note cannot go under itself, or under one of its own notes.') });
    if (depth > DEEPEST) throw invalid({ parentId: t('Notes can be {deepest} levels deep.', { deepest: DEEPEST }) });
    const [parent] = await work.db
      .select({ parentId: notes.parentId })
      .from(notes)
      .where(allOf(eq(notes.id, above), eq(notes.assessmentId, assessmentId)));
    if (!parent) throw invalid({ parentId: t('That note is not in this notebook.') });
    above = parent.parentId;
  }
}

export const noteResource = defineResource(noteRecords, {
  scope: noteScope,
  isSearchIndexed: true,
  // Moving or linking a note must not refuse whoever is typing in it.
  unversioned: ['parentId', 'assetIds', 'stepIds'],
  computed: () => ({
    assessment: referenceTo(assessments, notes.assessmentId),
    customer: referenceTo(customers, notes.customerId),
    createdBy: referenceTo(users, notes.createdById),
    assets: jsonRows<Reference>(
      assets,
      { id: assets.id, name: assets.address },
      allOf(sql`${assets.id} = any(${notes.assetIds})`, eq(assets.customerId, notes.customerId)),
      assets.address,
    ),
    steps: jsonRows<Reference>(
      checklistSteps,
      { id: checklistSteps.id, name: sql`trim(${checklistSteps.code} || ' ' || ${checklistSteps.text})` },
      allOf(sql`${checklistSteps.id} = any(${notes.stepIds})`, eq(checklistSteps.assessmentId, notes.assessmentId)),
      checklistSteps.position,
    ),
  }),
  exported: ['title', 'text', 'assessment', 'customer', 'createdBy', 'createdAt'],
  bulk: [],
  can: () => ['edit', 'delete'],
  beforeUpdate: requireFit,
});

export async function addNote(work: Work, assessmentId: string, input: NewNote): Promise<NoteRow> {
  const { projectId, customerId } = await loadAssessmentAsTeam(work, assessmentId);
  await requireFit(work, { assessmentId, projectId }, input);
  return noteResource.insert(work, { ...input, assessmentId, projectId, customerId, createdById: work.actor.userId });
}

/** For a merge of assets. */
export async function moveNoteLinks(work: Work, fromId: string, toId: string): Promise<void> {
  const assetIds = sql`array_replace(${notes.assetIds}, ${fromId}::uuid, ${toId}::uuid)`;
  await noteResource.saveAll(work, sql`${fromId} = any(${notes.assetIds})`, { assetIds }, 'updated');
}

async function deleteNote(work: Work, id: string): Promise<void> {
  await lockTree(work, (await noteScope.load(work, id)).assessmentId);
  const note = await noteScope.lock(work, id);
  await noteResource.saveAll(work, eq(notes.parentId, id), { parentId: note.parentId }, 'moved');
  await noteResource.remove(work, note);
}

async function addOutline(work: Work, assessmentId: string): Promise<void> {
  const { reportTypeId } = await loadAssessmentAsTeam(work, assessmentId);
  await lockTree(work, assessmentId);
  const { notebook } = TypeLook.parse((await loadType(work.db, reportTypeId)).look);
  const above: { indent: number; id: string }[] = [];
  for (const line of notebook.split('\n').filter((each) => each.trim())) {
    const [indent, title] = [
      line.search(/\S/),
      line
        .replace(/^\s*(?:[-*]\s+)?/, '')
        .trim()
        .slice(0, 200),
    ];
    while ((above.at(-1)?.indent ?? -1) >= indent) above.pop();
    const parentId = above.at(-1)?.id;
    const [known] = await work.db
      .select({ id: notes.id })
      .from(notes)
      .where(allOf(eq(notes.assessmentId, assessmentId), under(parentId), eq(notes.title, title)));
    above.push({ indent, id: (known ?? (await addNote(work, assessmentId, { title, parentId }))).id });
  }
}

const under = (parentId?: string): SQL => (parentId ? eq(notes.parentId, parentId) : isNull(notes.parentId));

async function branchesOf(
  context: Context,
  assessmentId: string,
  { parentId, q, all, limit }: { parentId?: string; q?: string; all?: string; limit: number },
): Promise<{ count: number; branches: Branch[] }> {
  await loadAssessmentAsTeam(context, assessmentId);
  const where = allOf(
    eq(notes.assessmentId, assessmentId),
    q ? foldedContains(sql`${notes}.search_text`, q) : !all && under(parentId),
  );
  const childCount = sql<number>`(select count(*)::int from ${notes} child where child.parent_id = ${notes}.id)`;
  const page = context.db.select({ id: notes.id, title: notes.title, childCount }).from(notes).where(where);
  return { count: await context.db.$count(notes, where), branches: await page.orderBy(notes.sequence).limit(limit) };
}

const asTeam = { roles: TEAM, subject: assessmentScope };

export default {
  routes: [
    ...resourceRoutes(noteResource, { path: 'assessments', scope: assessmentScope, link: notes.assessmentId }),
    recordCommand(noteResource, notebookCalls['POST /assessments/:id/notes'], asTeam, addNote),
    removal(notebookCalls['DELETE /notes/:id'], { roles: TEAM, subject: noteScope }, ({ work, params }) =>
      deleteNote(work, params.id).then(() => ({})),
    ),
    read(notebookCalls['GET /assessments/:id/notebook'], asTeam, ({ context, params, query }) =>
      branchesOf(context, params.id, query),
    ),
    command(notebookCalls['POST /assessments/:id/notebook'], asTeam, ({ work, params }) =>
      addOutline(work, params.id).then(() => ({})),
    ),
  ],
} satisfies Module;

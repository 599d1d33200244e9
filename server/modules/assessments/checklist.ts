import { t } from '@contract/i18n';
import type { Reference } from '@contract/schemas/common';
import { eq, inArray, max, sql } from 'drizzle-orm';
import type { Nodes } from 'mdast';
import { assessmentCalls } from '@contract/calls/assessments';
import { assessmentLifecycle, type Stage } from '@contract/lifecycles/assessments';
import { parseMarkdown } from '@contract/markdown';
import { checklistRecords } from '@contract/records/assessments';
import { TEAM } from '@contract/roles';
import { CustomerStep, StepChanges, TeamStep, type StepState } from '@contract/schemas/checklists';
import { assessmentScope, lockAssessmentFor } from '../../access/assessments';
import { checklistScope } from '../../access/collaboration';
import { findingScope } from '../../access/findings';
import { libraryScope } from '../../access/library';
import { teamOf } from '../../access/people';
import { isOnTeam } from '../../access/standing';
import type { Work } from '../../platform/context';
import { allOf, jsonRows, lookUp, onlyWhere, referenceTo } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import { command, type Route } from '../../platform/http/route';
import { justMade } from '../../platform/repeats';
import { defineResource } from '../../platform/resource/resource';
import { listRoute, recordCommand } from '../../platform/resource/routes';
import { assessments, type AssessmentRow } from '../../schema/assessments';
import type { ServiceRow } from '../../schema/catalog';
import { checklists } from '../../schema/checklists';
import { findings } from '../../schema/findings';
import { checklistSteps, type ChecklistStepRow } from '../../schema/preparation';
import { users } from '../../schema/users';

export const checklistResource = defineResource(checklistRecords, {
  scope: checklistScope,
  isStaged: true,
  computed: (actor) => ({
    note: sql<string>`coalesce(${onlyWhere(isOnTeam(actor, checklistSteps.projectId), checklistSteps.note)}, '')`,
    state:
      actor.accountType === 'staff'
        ? sql<StepState>`${checklistSteps.state}`
        : sql<StepState>`(case when ${checklistSteps.state} in ('passed', 'failed') then 'done' else ${checklistSteps.state} end)`,
    settledBy: referenceTo(users, checklistSteps.settledById),
    owner: referenceTo(users, checklistSteps.ownerId),
    findings: jsonRows<Reference & { reference: string }>(
      findings,
      { id: findings.id, name: findings.title, reference: findings.reference },
      sql`${findings.id} = any(${checklistSteps.findingIds})`,
      findings.number,
    ),
    stage: lookUp<Stage>(assessments.stage, assessments, eq(assessments.id, checklistSteps.assessmentId)),
  }),
  viewFor: (actor) => (actor.accountType === 'staff' ? TeamStep : CustomerStep),
  exported: ['section', 'code', 'text', 'state', 'note', 'owner', 'settledBy', 'settledAt'],
  can: ({ stage }, actor) => (assessmentLifecycle.open(stage, actor).includes('tick') ? ['tick'] : []),
});

function wordsOf(node: Nodes): string {
  if (node.type === 'break') return ' ';
  return 'value' in node ? node.value : 'children' in node ? node.children.map(wordsOf).join('') : '';
}

function listItemsOf(node: Nodes): string[] {
  if (!('children' in node)) return [];
  const own = node.type === 'listItem' ? node.children.filter(({ type }) => type === 'paragraph').map(wordsOf) : [];
  return [own.join(' '), ...node.children.flatMap(listItemsOf)];
}

/** Each item of a methodology's lists is a step. In one that has no list, each paragraph is. */
export function stepsOf(methodology: string): string[] {
  const tidy = (texts: string[]): string[] => texts.map((text) => text.replace(/\s+/g, ' ').trim()).filter(Boolean);
  const root = parseMarkdown(methodology);
  const items = tidy(listItemsOf(root));
  return items.length > 0 ? items : tidy(root.children.filter(({ type }) => type === 'paragraph').map(wordsOf));
}

type NewStep = Pick<ChecklistStepRow, 'section' | 'code' | 'text' | 'guidance'>;

const copiesOf = ({ name, steps }: typeof checklists.$inferSelect, highest = Infinity): NewStep[] =>
  steps
    .filter(({ level }) => (level ?? 1) <= highest)
    .map(({ code, title, group, guidance }) => ({ section: group || name, code, text: title, guidance }));

/** Those that it has already are left out. The caller records this once, for the assessment. */
async function appendSteps(
  work: Work,
  { id, projectId, customerId }: AssessmentRow,
  steps: NewStep[],
): Promise<number> {
  const present = await work.db.select().from(checklistSteps).where(eq(checklistSteps.assessmentId, id));
  const keyOf = ({ section, code, text }: NewStep): string => `${code || section} ${text}`;
  const known = new Set(present.map(keyOf));
  const first = present.reduce((next, { position }) => Math.max(next, position + 1), 0);
  const rows = steps
    .filter((step) => !known.has(keyOf(step)) && known.add(keyOf(step)))
    .map((step, index) => ({ ...step, position: first + index }));
  await checklistResource.stage(work.db, {
    columns: sql`created_at, assessment_id, project_id, customer_id, position, section, code, text, guidance`,
    select: sql`select ${work.now}::timestamptz, ${id}::uuid, ${projectId}::uuid, ${customerId}::uuid, step.*
      from jsonb_to_recordset(${JSON.stringify(rows)}::text::jsonb) as step(position int, section text, code text, text text, guidance text)`,
  });
  return rows.length;
}

export async function makeChecklist(work: Work, assessment: AssessmentRow, services: ServiceRow[]): Promise<void> {
  const ids = services.flatMap(({ checklistId }) => checklistId ?? []);
  const lists = ids.length > 0 ? await work.db.select().from(checklists).where(inArray(checklists.id, ids)) : [];
  const steps = services.flatMap(({ name, methodology, checklistId }) => {
    const list = lists.find(({ id }) => id === checklistId);
    return list
      ? copiesOf(list)
      : stepsOf(methodology).map((text) => ({ section: name, code: '', text, guidance: '' }));
  });
  await appendSteps(work, assessment, steps);
}

async function addStep(work: Work, assessmentId: string, { text }: { text: string }): Promise<ChecklistStepRow> {
  const { projectId, customerId } = (await lockAssessmentFor(work, assessmentId, 'tick')).assessment;
  const last = await work.db
    .select({ position: max(checklistSteps.position) })
    .from(checklistSteps)
    .where(eq(checklistSteps.assessmentId, assessmentId));
  const position = (last[0]?.position ?? -1) + 1;
  const values = { assessmentId, projectId, customerId, text };
  const step =
    (await justMade(work, checklistSteps, values)) ?? (await checklistResource.insert(work, { ...values, position }));
  await work.record('assessment.progressed', { id: assessmentId, customerId });
  return step;
}

async function addChecklist(
  work: Work,
  assessmentId: string,
  { checklistId, level }: { checklistId: string; level?: number | null },
): Promise<{ added: number }> {
  const { assessment } = await lockAssessmentFor(work, assessmentId, 'tick');
  const added = await appendSteps(
    work,
    assessment,
    copiesOf(await libraryScope.load(work, checklistId), level ?? undefined),
  );
  await work.record('assessment.progressed', assessment);
  return { added };
}

/** For a step or a list that was added by mistake. The rest stay, since they are someone's work. */
async function removeSteps(work: Work, assessmentId: string, ids: string[]): Promise<{ removed: number }> {
  const { assessment } = await lockAssessmentFor(work, assessmentId, 'tick');
  const { id, state, note, results, findingIds } = checklistSteps;
  const isUntouched = allOf(eq(state, 'open'), eq(note, ''), sql`${results} = '{}' and ${findingIds} = '{}'`);
  const gone = await checklistResource.removeAll(
    work,
    allOf(eq(checklistSteps.assessmentId, assessmentId), inArray(id, ids), isUntouched),
  );
  await work.record('assessment.progressed', assessment);
  return { removed: gone.length };
}

/** One failure fails the step, and one asset that waits keeps it open. */
const OUTWEIGHING: StepState[] = ['failed', 'open', 'passed', 'done', 'not-applicable'];

export async function tickStep(work: Work, id: string, changes: StepChanges): Promise<ChecklistStepRow> {
  const { assessment } = await lockAssessmentFor(work, (await checklistScope.load(work, id)).assessmentId, 'tick');
  const step = await checklistScope.lock(work, id);
  const { ownerId, findingIds = [] } = changes;
  if (ownerId && !(await work.db.$count(users, allOf(eq(users.id, ownerId), teamOf(assessment, work.actor.today)))))
    throw invalid({ ownerId: t('Choose someone on the project’s team.') });
  if ((await findingScope.loadAll(work, findingIds)).some(({ projectId }) => projectId !== step.projectId))
    throw invalid({ findingIds: t('Choose findings of this project.') });
  const given = changes.results;
  const state =
    (given && OUTWEIGHING.find((each) => Object.values(given).includes(each))) ?? changes.state ?? step.state;
  // A result for the whole test takes the place of those for each asset.
  const results = given ?? (state === step.state ? step.results : {});
  const settled =
    state === 'open' ? { settledAt: null, settledById: null } : { settledAt: work.now, settledById: work.actor.userId };
  // Sellers see the share that is done, though not the steps.
  await work.record('assessment.progressed', assessment);
  return checklistResource.save(
    work,
    step,
    { ...changes, state, results, ...(state !== step.state && settled) },
    'ticked',
  );
}

export const checklistRoutes: Route[] = [
  listRoute(checklistResource, { path: 'assessments', scope: assessmentScope, link: checklistSteps.assessmentId }),
  recordCommand(
    checklistResource,
    assessmentCalls['POST /assessments/:id/steps'],
    { roles: TEAM, subject: assessmentScope },
    addStep,
  ),
  command(
    assessmentCalls['POST /assessments/:id/checklists'],
    { roles: TEAM, subject: assessmentScope },
    ({ work, params, body }) => addChecklist(work, params.id, body),
  ),
  command(
    assessmentCalls['POST /assessments/:id/steps/remove'],
    { roles: TEAM, subject: assessmentScope },
    ({ work, params, body }) => removeSteps(work, params.id, body.ids),
  ),
  recordCommand(checklistResource, assessmentCalls['POST /steps/:id/tick'], { roles: TEAM }, tickStep),
];

import { eq } from 'drizzle-orm';
import type { Nodes } from 'mdast';
import { assessmentLifecycle, type Stage } from '@contract/lifecycles/assessments';
import { parseMarkdown } from '@contract/markdown';
import { CUSTOMER_ROLES, TEAM } from '@contract/roles';
import { ChecklistStep, NewStep, StepChanges } from '@contract/schemas/checklists';
import { assessmentScope, lockAssessmentFor } from '../../access/assessments';
import { checklistScope } from '../../access/collaboration';
import type { Work } from '../../platform/context';
import { inBatches, lookUp, referenceTo } from '../../platform/database/sql';
import type { Route } from '../../platform/http/route';
import { justMade } from '../../platform/repeats';
import { defineResource } from '../../platform/resource/resource';
import { listRoute, recordCommand } from '../../platform/resource/routes';
import { assessments, type AssessmentRow } from '../../schema/assessments';
import { checklistSteps, type ChecklistStepRow } from '../../schema/preparation';
import { users } from '../../schema/users';

export const checklistResource = defineResource({
  name: 'step',
  plural: 'steps',
  scope: checklistScope,
  readers: [...TEAM, ...CUSTOMER_ROLES],
  computed: () => ({
    settledBy: referenceTo(users, checklistSteps.settledById),
    stage: lookUp<Stage>(assessments.stage, assessments, eq(assessments.id, checklistSteps.assessmentId)),
  }),
  views: [ChecklistStep],
  search: ['text'],
  filters: ['state'],
  sort: ['position'],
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

export async function makeChecklist(
  work: Work,
  { id: assessmentId, projectId, customerId }: AssessmentRow,
  services: { name: string; methodology: string }[],
): Promise<void> {
  const steps = services
    .flatMap(({ name, methodology }) => stepsOf(methodology).map((text) => ({ section: name, text })))
    .map((step, position) => ({ ...step, position, assessmentId, projectId, customerId, createdAt: work.now }));
  await inBatches(steps, (batch) => work.db.insert(checklistSteps).values(batch));
}

async function addStep(work: Work, assessmentId: string, { text }: { text: string }): Promise<ChecklistStepRow> {
  const { projectId, customerId } = (await lockAssessmentFor(work, assessmentId, 'tick')).assessment;
  const position = await work.db.$count(checklistSteps, eq(checklistSteps.assessmentId, assessmentId));
  const values = { assessmentId, projectId, customerId, text };
  const step =
    (await justMade(work, checklistSteps, values)) ?? (await checklistResource.insert(work, { ...values, position }));
  await work.record('assessment.progressed', { id: assessmentId, customerId });
  return step;
}

export async function tickStep(work: Work, id: string, changes: StepChanges): Promise<ChecklistStepRow> {
  const { assessment } = await lockAssessmentFor(work, (await checklistScope.load(work, id)).assessmentId, 'tick');
  const step = await checklistScope.lock(work, id);
  const settled =
    changes.state === 'open'
      ? { settledAt: null, settledById: null }
      : { settledAt: work.now, settledById: work.actor.userId };
  // Sellers see the share that is done, though not the steps.
  await work.record('assessment.progressed', assessment);
  return checklistResource.save(
    work,
    step,
    changes.state === step.state ? changes : { ...changes, ...settled },
    'ticked',
  );
}

export const checklistRoutes: Route[] = [
  listRoute(checklistResource, { path: 'assessments', scope: assessmentScope, link: checklistSteps.assessmentId }),
  recordCommand(
    checklistResource,
    '/assessments/:id/steps',
    { summary: "Add a step to an assessment's checklist", roles: TEAM, subject: assessmentScope, body: NewStep },
    addStep,
  ),
  recordCommand(
    checklistResource,
    '/steps/:id/tick',
    { summary: 'Mark a step of the checklist as done, not applicable or open', roles: TEAM, body: StepChanges },
    tickStep,
  ),
];

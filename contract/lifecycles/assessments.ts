import { defineLifecycle } from '../lifecycle';
import { CUSTOMER_ROLES, TEAM } from '../roles';
import { labelsOf } from '../text';

/** In the order that work passes through them, which `maxStage` relies on. */
export const STAGES = ['unscheduled', 'scheduled', 'testing', 'draft', 'delivered', 'closed', 'cancelled'] as const;
export type Stage = (typeof STAGES)[number];
export const STAGE_LABELS: Record<Stage, string> = { ...labelsOf(STAGES), draft: 'Proofreading' };

export function stagesUpTo(last: Stage): Stage[] {
  return STAGES.slice(0, STAGES.indexOf(last) + 1);
}

const REVIEWERS = ['proofreader', 'manager'] as const;

export const assessmentLifecycle = defineLifecycle('assessment', STAGES, {
  schedule: { from: stagesUpTo('testing'), to: 'scheduled', who: ['manager'], done: 'scheduled' },
  authorize: { from: ['scheduled', 'testing'], who: ['customer-admin'], done: 'authorized' },
  recordPaper: { from: ['scheduled', 'testing'], who: ['manager'], done: 'authorized' },
  handOverCredentials: { from: stagesUpTo('delivered'), who: [...TEAM, ...CUSTOMER_ROLES], done: 'given credentials' },
  start: { from: ['scheduled'], to: 'testing', who: TEAM, done: 'started' },
  edit: { from: stagesUpTo('draft'), who: [...TEAM, 'proofreader'], done: 'changed' },
  addFinding: { from: ['testing', 'draft'], who: TEAM, done: 'given new findings' },
  preview: { from: ['testing', 'draft'], who: [...TEAM, 'proofreader'], done: 'previewed' },
  tick: { from: ['testing', 'draft'], who: TEAM, done: 'ticked off' },
  postUpdate: { from: ['scheduled', 'testing', 'draft', 'delivered'], who: TEAM, done: 'given a status update' },
  submit: { from: ['testing'], to: 'draft', who: TEAM, done: 'submitted' },
  approve: { from: ['draft'], to: 'delivered', who: REVIEWERS, done: 'approved' },
  reject: { from: ['draft'], to: 'testing', who: REVIEWERS, done: 'rejected' },
  close: { from: ['delivered'], to: 'closed', who: ['manager'], done: 'closed' },
  correct: { from: ['delivered', 'closed'], to: 'testing', who: ['manager'], done: 'corrected' },
  cancel: { from: stagesUpTo('testing'), to: 'cancelled', who: ['manager'], done: 'cancelled' },
  replace: { from: ['cancelled'], who: ['manager'], done: 'replaced' },
  hold: { from: stagesUpTo('testing'), who: ['manager', 'customer-admin'], done: 'put on hold' },
  resume: { from: stagesUpTo('testing'), who: ['manager'], done: 'resumed' },
});
export type AssessmentMove = keyof typeof assessmentLifecycle.moves;

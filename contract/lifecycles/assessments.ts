import { localized, t } from '../i18n';
import { defineLifecycle } from '../lifecycle';
import { CUSTOMER_ROLES, TEAM } from '../roles';
import { labelsOf } from '../words/values';

/** In the order that work passes through them, which `maxStage` relies on. */
export const STAGES = ['unscheduled', 'scheduled', 'testing', 'draft', 'delivered', 'closed', 'cancelled'] as const;
export type Stage = (typeof STAGES)[number];
export const STAGE_LABELS: Record<Stage, string> = localized(() => ({ ...labelsOf(STAGES), draft: t('Proofreading') }));

export function stagesUpTo(last: Stage): Stage[] {
  return STAGES.slice(0, STAGES.indexOf(last) + 1);
}

const REVIEWERS = ['proofreader', 'manager'] as const;

export const assessmentLifecycle = defineLifecycle('assessment', STAGES, () => ({
  schedule: { from: stagesUpTo('testing'), to: 'scheduled', who: ['manager'], done: t('scheduled::move') },
  authorize: { from: ['scheduled', 'testing'], who: ['customer-admin'], done: t('authorized::move') },
  recordPaper: { from: ['scheduled', 'testing'], who: ['manager'], done: t('authorized::move') },
  handOverCredentials: {
    from: stagesUpTo('delivered'),
    who: [...TEAM, ...CUSTOMER_ROLES],
    done: t('given credentials::move'),
  },
  start: { from: ['scheduled'], to: 'testing', who: TEAM, done: t('started::move') },
  edit: { from: stagesUpTo('draft'), who: [...TEAM, 'proofreader'], done: t('changed::move') },
  addFinding: { from: ['testing', 'draft'], who: TEAM, done: t('given new findings::move') },
  preview: { from: ['testing', 'draft'], who: [...TEAM, 'proofreader'], done: t('previewed::move') },
  tick: { from: ['testing', 'draft'], who: TEAM, done: t('ticked off::move') },
  postUpdate: {
    from: ['scheduled', 'testing', 'draft', 'delivered'],
    who: TEAM,
    done: t('given a status update::move'),
  },
  submit: { from: ['testing'], to: 'draft', who: TEAM, done: t('submitted::move') },
  approve: { from: ['draft'], to: 'delivered', who: REVIEWERS, done: t('approved::move') },
  reject: { from: ['draft'], to: 'testing', who: REVIEWERS, done: t('rejected::move') },
  close: { from: ['delivered'], to: 'closed', who: ['manager'], done: t('closed::move') },
  correct: { from: ['delivered', 'closed'], to: 'testing', who: ['manager'], done: t('corrected::move') },
  cancel: { from: stagesUpTo('testing'), to: 'cancelled', who: ['manager'], done: t('cancelled::move') },
  replace: { from: ['cancelled'], who: ['manager'], done: t('replaced::move') },
  hold: { from: stagesUpTo('testing'), who: ['manager', 'customer-admin'], done: t('put on hold::move') },
  resume: { from: stagesUpTo('testing'), who: ['manager'], done: t('resumed::move') },
}));
export type AssessmentMove = keyof typeof assessmentLifecycle.moves;

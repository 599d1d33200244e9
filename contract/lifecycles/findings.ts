import { localized, t } from '../i18n';
import { defineLifecycle } from '../lifecycle';
import { CUSTOMER_ROLES, TEAM, VENDOR_ROLES } from '../roles';
import { labelsOf } from '../words/values';

export const FINDING_STATUSES = ['open', 'retest-requested', 'accepted', 'fixed', 'false-positive'] as const;
export type FindingStatus = (typeof FINDING_STATUSES)[number];
export const FINDING_STATUS_LABELS: Record<FindingStatus, string> = localized(() => ({
  ...labelsOf(FINDING_STATUSES),
  accepted: t('Risk accepted'),
}));

/** What counts as open: a retest that has only been asked for has fixed nothing. */
export const OPEN_STATUSES: FindingStatus[] = ['open', 'retest-requested'];

/** Those who work on a finding after it is written. */
export const FIXERS = [...TEAM, ...CUSTOMER_ROLES] as const;
export const RESULT_READERS = [...FIXERS, ...VENDOR_ROLES] as const;

const STANDING = ['open', 'retest-requested', 'accepted', 'fixed'] as const;
export const findingLifecycle = defineLifecycle('finding', FINDING_STATUSES, () => ({
  assign: { from: FINDING_STATUSES, who: FIXERS, done: t('assigned::move') },
  requestRetest: {
    from: ['open', 'accepted'],
    to: 'retest-requested',
    who: FIXERS,
    done: t('sent for a retest::move'),
  },
  recordRetest: { from: STANDING, who: TEAM, done: t('retested::move') },
  accept: { from: ['open'], to: 'accepted', who: ['customer-admin'], done: t('accepted as a risk::move') },
  markWrong: { from: STANDING, to: 'false-positive', who: TEAM, done: t('marked as wrong::move') },
  restore: { from: ['false-positive'], who: TEAM, done: t('restored::move') },
}));
export type FindingMove = keyof typeof findingLifecycle.moves;
export const RETEST_MOVES: FindingMove[] = ['requestRetest', 'recordRetest'];

export const ACCEPTANCE_WARNING_DAYS = 10;
export const DEADLINE_WARNING_DAYS = 3;
export const DUE_SOON_DAYS = 14;

/** `fixed` and `open` are results. */
export const RETEST_STATUSES = ['waiting', 'fixed', 'open', 'cancelled'] as const;
export const RETEST_STATUS_LABELS = localized(() => ({
  ...labelsOf(RETEST_STATUSES),
  open: t('Not fixed'),
  cancelled: t('Canceled'),
}));

export const WRITING_STATES = ['draft', 'ready', 'approved'] as const;
export const WRITING_STATE_LABELS = labelsOf(WRITING_STATES);

/** A finding's Markdown fields that go into a report, in the order in which it shows them. */
export const FINDING_SECTIONS = ['description', 'impact', 'evidence', 'remediation', 'references'] as const;
export type FindingSection = (typeof FINDING_SECTIONS)[number];
export const FINDING_SECTION_LABELS = labelsOf(FINDING_SECTIONS);

import { localized, t } from './i18n';

/** What a person can choose to hear about in a project. */
export const ALERT_EVENT_LABELS = localized(
  () =>
    ({
      published: t('A finding is published'),
      commented: t('Someone comments'),
      'retest-requested': t('A retest is requested'),
      retested: t('A retest is recorded'),
      deadline: t('A fix deadline is near, or has passed'),
      acceptance: t('A risk is accepted, or its acceptance runs out'),
    }) as const,
);
export type AlertEvent = keyof typeof ALERT_EVENT_LABELS;
export const ALERT_EVENTS = Object.keys(ALERT_EVENT_LABELS) as [AlertEvent, ...AlertEvent[]];

/** What an alert says. `event` is the choice that governs it; one without is meant for one person, who always gets it. */
export const ALERT_KINDS = localized(
  () =>
    ({
      published: { event: 'published', text: t('A finding was published') },
      commented: { event: 'commented', text: t('A finding has a new comment') },
      mentioned: { event: null, text: t('You were mentioned in a comment') },
      assigned: { event: null, text: t('A finding was assigned to you') },
      'retest-assigned': { event: null, text: t('A retest was assigned to you') },
      'retest-requested': { event: 'retest-requested', text: t('A retest was requested') },
      retested: { event: 'retested', text: t('A retest was recorded') },
      'due-soon': { event: 'deadline', text: t('A fix deadline is near') },
      overdue: { event: 'deadline', text: t('A fix deadline has passed') },
      accepted: { event: 'acceptance', text: t('A risk was accepted') },
      'acceptance-ending': { event: 'acceptance', text: t('An accepted risk will reopen soon') },
      'acceptance-ended': { event: 'acceptance', text: t('An accepted risk has reopened') },
    }) as const satisfies Record<string, { event: AlertEvent | null; text: string }>,
);
export type AlertKind = keyof typeof ALERT_KINDS;
export const ALERT_KIND_NAMES = Object.keys(ALERT_KINDS) as [AlertKind, ...AlertKind[]];

export const DELIVERIES = ['immediate', 'digest', 'inbox'] as const;
export type Delivery = (typeof DELIVERIES)[number];
export const DELIVERY_LABELS: Record<Delivery, string> = localized(() => ({
  immediate: t('Email me at once'),
  digest: t('Email me a daily digest'),
  inbox: t('Only in my inbox here'),
}));

/** In the firm's time zone. */
export const DIGEST_HOUR = 8;

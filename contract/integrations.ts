import { localized, t } from './i18n';

/** What an integration can be told of. Webhooks carry these names as their `type`. */
export const INTEGRATION_EVENT_LABELS = localized(
  () =>
    ({
      'finding.published': t('Finding published'),
      'finding.updated': t('Finding updated'),
      'finding.retest_requested': t('Retest requested'),
      'finding.fixed': t('Retest passed'),
      'finding.retest_failed': t('Retest failed'),
      'finding.accepted': t('Risk accepted'),
      'finding.reopened': t('Finding reopened'),
      'finding.withdrawn': t('Finding withdrawn'),
      'finding.overdue': t('Fix deadline passed'),
      'assessment.started': t('Testing started'),
      'assessment.delivered': t('Report delivered'),
    }) as const,
);
export type IntegrationEvent = keyof typeof INTEGRATION_EVENT_LABELS;
export const INTEGRATION_EVENTS = Object.keys(INTEGRATION_EVENT_LABELS) as [IntegrationEvent, ...IntegrationEvent[]];

/** The firm connects its own, and each customer theirs. */
export const INTEGRATORS = ['admin', 'customer-admin'] as const;

export const HEALTH_LABELS = localized(
  () =>
    ({
      available: t('Not connected'),
      unfinished: t('Set-up unfinished'),
      untested: t('Not tested yet'),
      working: t('Working'),
      failing: t('Needs attention'),
      off: t('Switched off'),
    }) as const,
);
export type Health = keyof typeof HEALTH_LABELS;

export const DELIVERY_STATUSES = ['waiting', 'delivered', 'failed'] as const;
export const TICKET_STATES = ['pending', 'open', 'closed', 'declined', 'gone'] as const;
export const TICKET_STATE_LABELS = localized(() => ({
  pending: t('On its way'),
  open: t('Open::state'),
  closed: t('Closed'),
  declined: t('Closed without a fix'),
  gone: t('Deleted or moved'),
}));

/** The page that a provider sends the browser back to after its consent screen. */
export const OAUTH_CALLBACK_PATH = '/app/oauth/callback';

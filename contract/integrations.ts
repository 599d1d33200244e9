/** What an integration can be told of. Webhooks carry these names as their `type`. */
export const INTEGRATION_EVENT_LABELS = {
  'finding.published': 'Finding published',
  'finding.updated': 'Finding updated',
  'finding.retest_requested': 'Retest requested',
  'finding.fixed': 'Retest passed',
  'finding.retest_failed': 'Retest failed',
  'finding.accepted': 'Risk accepted',
  'finding.reopened': 'Finding reopened',
  'finding.withdrawn': 'Finding withdrawn',
  'finding.overdue': 'Fix deadline passed',
  'assessment.started': 'Testing started',
  'assessment.delivered': 'Report delivered',
} as const;
export type IntegrationEvent = keyof typeof INTEGRATION_EVENT_LABELS;
export const INTEGRATION_EVENTS = Object.keys(INTEGRATION_EVENT_LABELS) as [IntegrationEvent, ...IntegrationEvent[]];

/** The firm connects its own, and each customer theirs. */
export const INTEGRATORS = ['admin', 'customer-admin'] as const;

export const HEALTH_LABELS = {
  available: 'Not connected',
  unfinished: 'Set-up unfinished',
  untested: 'Not tested yet',
  working: 'Working',
  failing: 'Needs attention',
  off: 'Switched off',
} as const;
export type Health = keyof typeof HEALTH_LABELS;

export const DELIVERY_STATUSES = ['waiting', 'delivered', 'failed'] as const;
export const TICKET_STATES = ['pending', 'open', 'closed', 'declined', 'gone'] as const;
export const TICKET_STATE_LABELS = {
  pending: 'On its way',
  open: 'Open',
  closed: 'Closed',
  declined: 'Closed without a fix',
  gone: 'Deleted or moved',
};

/** The page that a provider sends the browser back to after its consent screen. */
export const OAUTH_CALLBACK_PATH = '/app/oauth/callback';

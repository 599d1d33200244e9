import { eq, inArray, sql, type SQL } from 'drizzle-orm';
import { auditEntries } from '../platform/audit';
import { allOf, anyOf } from '../platform/database/sql';
import { defineScope, type Scope } from '../platform/scope';
import { assessmentScope } from './assessments';
import { customerScope } from './companies';
import { projectScope } from './projects';
import { quoteScope, subscriptionScope } from './sales';

/** The audit entries that make a customer's story, by the record that the reader must be able to see. */
export const STORY: { scope: Scope; events: Record<string, string> }[] = [
  {
    scope: customerScope,
    events: {
      'customer.created': 'Customer added',
      'customer.updated': 'Details changed',
      'customer.made-live': 'Made live',
      'customer.moved': 'Moved to another partner',
      'customer.merged': 'Merged with a duplicate',
    },
  },
  {
    scope: quoteScope,
    events: {
      'quote.sent': 'Quote sent',
      'quote.accepted': 'Quote accepted',
      'quote.declined': 'Quote declined',
      'quote.expired': 'Quote expired',
      'quote.change-requested': 'Change to a quote asked for',
      'quote.withdrawn': 'Quote withdrawn',
      'quote.superseded': 'Quote withdrawn for revision',
    },
  },
  {
    scope: subscriptionScope,
    events: {
      'subscription.created': 'Subscription created',
      'subscription.changed': 'Subscription extended',
      'subscription.cancelled': 'Subscription cancelled',
      'subscription.expired': 'Subscription ended',
    },
  },
  { scope: projectScope, events: { 'project.created': 'Project created' } },
  {
    scope: assessmentScope,
    events: {
      'assessment.scheduled': 'Test scheduled',
      'assessment.authorized': 'Test authorized',
      'assessment.started': 'Testing started',
      'assessment.approved': 'Report delivered',
      'assessment.closed': 'Assessment closed',
      'assessment.cancelled': 'Assessment cancelled',
    },
  },
];

export const isAbout = (scope: Scope): SQL => eq(scope.table.id, auditEntries.recordId);

export const activityScope = defineScope('activity', auditEntries, (actor) =>
  anyOf(
    ...STORY.map(({ scope, events }) =>
      allOf(
        inArray(auditEntries.action, Object.keys(events)),
        sql`exists (select from ${scope.table} where ${allOf(isAbout(scope), scope.where(actor))})`,
      ),
    ),
  ),
);

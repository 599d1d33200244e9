import { eq, inArray, sql, type SQL } from 'drizzle-orm';
import { localized, t } from '@contract/i18n';
import { auditEntries } from '../platform/audit';
import { allOf, anyOf } from '../platform/database/sql';
import { defineScope, type Scope } from '../platform/scope';
import { assessmentScope } from './assessments';
import { customerScope } from './companies';
import { projectScope } from './projects';
import { quoteScope, subscriptionScope } from './sales';

/** The audit entries that make a customer's story, by the record that the reader must be able to see. */
export const STORY = localized((): { scope: Scope; events: Record<string, string> }[] => [
  {
    scope: customerScope,
    events: {
      'customer.created': t('Customer added'),
      'customer.updated': t('Details changed'),
      'customer.made-live': t('Made live'),
      'customer.moved': t('Moved to another partner'),
      'customer.merged': t('Merged with a duplicate'),
    },
  },
  {
    scope: quoteScope,
    events: {
      'quote.sent': t('Quote sent'),
      'quote.accepted': t('Quote accepted'),
      'quote.declined': t('Quote declined'),
      'quote.expired': t('Quote expired'),
      'quote.change-requested': t('Change to a quote asked for'),
      'quote.withdrawn': t('Quote withdrawn'),
      'quote.superseded': t('Quote withdrawn for revision'),
    },
  },
  {
    scope: subscriptionScope,
    events: {
      'subscription.created': t('Subscription created'),
      'subscription.changed': t('Subscription extended'),
      'subscription.cancelled': t('Subscription cancelled'),
      'subscription.expired': t('Subscription ended'),
    },
  },
  { scope: projectScope, events: { 'project.created': t('Project created') } },
  {
    scope: assessmentScope,
    events: {
      'assessment.scheduled': t('Test scheduled'),
      'assessment.authorized': t('Test authorized'),
      'assessment.started': t('Testing started'),
      'assessment.approved': t('Report delivered'),
      'assessment.closed': t('Assessment closed'),
      'assessment.cancelled': t('Assessment cancelled'),
    },
  },
]);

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

import { desc, eq, isNotNull, ne, sql } from 'drizzle-orm';
import { requestLifecycle } from '@contract/lifecycles/requests';
import { requestRecords } from '@contract/records/requests';
import { quoteScope, requestScope } from '../../access/sales';
import { allOf, jsonObject, lookUp, referenceTo } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { assessments } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { quoteName, quotes } from '../../schema/quotes';
import { askedFor, requests, requestStatus } from '../../schema/requests';

export const requestResource = defineResource(requestRecords, {
  scope: requestScope,
  computed: (actor) => ({
    status: requestStatus,
    customer: referenceTo(customers, requests.customerId),
    isWithSeller: sql<boolean>`(${isNotNull(requests.sellerId)})`,
    round: lookUp(
      jsonObject({ id: assessments.id, name: assessments.name }),
      assessments,
      allOf(eq(assessments.id, requests.roundId), ne(assessments.stage, 'cancelled')),
    ),
    quote: lookUp(
      jsonObject({ id: quotes.id, name: quoteName }),
      quotes,
      allOf(eq(quotes.number, requests.quoteNumber), quoteScope.where(actor)),
      desc(quotes.revision),
    ),
  }),
  filterBy: { forAssessmentId: (id: string) => askedFor(id) },
  bookkeeping: ['tokenHash'],
  exported: [
    'createdAt',
    'customer',
    'name',
    'status',
    'askedBy',
    'email',
    'earliestOn',
    'latestOn',
    'targets',
    'note',
    'quote',
  ],
  can: ({ status, isWithSeller }, actor) =>
    requestLifecycle.open(status, actor).filter((move) => move !== (isWithSeller ? 'passOn' : 'quote')),
});

import { defineRecords } from '../resource/records';
import { Id } from '../schemas/common';
import { TestRequest } from '../schemas/requests';
import { SALES_READERS } from './quotes';

export const requestRecords = defineRecords('requests', {
  readers: SALES_READERS,
  views: [TestRequest],
  search: ['name', 'customer', 'askedBy'],
  filters: ['status', 'customerId', 'isWithSeller'],
  namedFilters: { forAssessmentId: Id },
  sort: ['-createdAt', 'customer', 'status', 'earliestOn'],
});

declare module '../api' {
  interface Declared {
    requestRecords: typeof requestRecords.calls;
  }
}

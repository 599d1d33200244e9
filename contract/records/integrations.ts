import { INTEGRATORS } from '../integrations';
import { defineRecords } from '../resource/records';
import { Delivery } from '../schemas/integrations';

export const deliveryRecords = defineRecords('deliveries', {
  readers: INTEGRATORS,
  views: [Delivery],
  under: ['integrations'],
  only: 'nested lists',
  search: ['subject', 'problem'],
  filters: ['status', 'event', 'findingId'],
  sort: ['-createdAt', 'status', 'subject'],
});

declare module '../api' {
  interface Declared {
    deliveryRecords: typeof deliveryRecords.calls;
  }
}

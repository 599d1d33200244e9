import { deliveryRecords } from '@contract/records/integrations';
import { deliveryScope } from '../../access/integrations';
import { defineResource } from '../../platform/resource/resource';

export const deliveryResource = defineResource(deliveryRecords, {
  scope: deliveryScope,
  keepsHistory: false,
  bookkeeping: ['attempts', 'dueAt'],
  can: ({ status, ticketId }) => (status !== 'delivered' ? ['retry', 'discard'] : ticketId ? [] : ['replay']),
});

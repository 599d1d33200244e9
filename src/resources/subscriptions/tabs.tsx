import type { ReactElement } from 'react';
import type { Customer } from '@contract/schemas/customers';
import { RelatedList } from '../../ui/lists/RelatedList';
import { SubscriptionTable } from './SubscriptionTable';

export function CustomerSubscriptions({ record }: { record: Customer }): ReactElement {
  return (
    <RelatedList title="Subscriptions" resource={`customers/${record.id}/subscriptions`}>
      <SubscriptionTable withinCustomer />
    </RelatedList>
  );
}

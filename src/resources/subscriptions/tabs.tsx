import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Customer } from '@contract/schemas/customers';
import { RelatedList } from '../../ui/lists/RelatedList';
import { SubscriptionTable } from './SubscriptionTable';

export function CustomerSubscriptions({ record }: { record: Customer }): ReactElement {
  return (
    <RelatedList title={t('Subscriptions')} resource={`customers/${record.id}/subscriptions`}>
      <SubscriptionTable withinCustomer />
    </RelatedList>
  );
}

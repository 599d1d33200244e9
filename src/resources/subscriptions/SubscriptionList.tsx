import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { SUBSCRIPTION_STATUS_LABELS } from '@contract/lifecycles/subscriptions';
import { useSession } from '../../state/session';
import { choicesOf } from '../../ui/format';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { VendorFilter } from '../vendors/VendorFilter';
import { SubscriptionTable } from './SubscriptionTable';

export default function SubscriptionList(): ReactElement {
  return (
    <ListPage
      title={t('Subscriptions')}
      noun="subscription"
      filters={
        <>
          <ChoiceFilter label={t('Status')} source="status" choices={choicesOf(SUBSCRIPTION_STATUS_LABELS)} />
          <ChoiceFilter
            label={t('Renewal')}
            source="endsWithinDays"
            choices={[{ id: '90', name: t('Due within 90 days') }]}
          />
          <VendorFilter source="sellerId" />
        </>
      }
    >
      <SubscriptionTable withinCustomer={useSession().user.accountType === 'customer'} />
    </ListPage>
  );
}

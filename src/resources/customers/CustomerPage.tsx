import type { ReactElement } from 'react';
import { useGetList } from 'react-admin';
import { t } from '@contract/i18n';
import type { Customer } from '@contract/schemas/customers';
import { CompanyFacts } from '../../shared/CompanyFacts';
import { useFirmWords } from '../../shared/firm-words';
import { Facts } from '../../ui/Facts';
import { dayOf } from '../../ui/format';
import { RelatedList } from '../../ui/lists/RelatedList';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { RecordTabs } from '../../ui/RecordTabs';
import { ActivityTable } from './ActivityTable';
import { CustomerActions, CustomerExtras } from './CustomerActions';
import { CustomerStatus } from './CustomerTable';

function CustomerView({ customer }: { customer: Customer }): ReactElement {
  const said = useFirmWords();
  const { id, shareResults } = customer;
  const activityCount = useGetList(`customers/${id}/activities`, {
    pagination: { page: 1, perPage: 1 },
    sort: { field: 'createdAt', order: 'DESC' },
  }).total;
  return (
    <RecordPage
      title={customer.name}
      status={<CustomerStatus state={customer.status} />}
      summary={said(customer.industry)}
      actions={<CustomerActions customer={customer} />}
      aside={
        <>
          <Facts
            title={t('Account')}
            facts={{
              [t('Partner')]: <RecordLink resource="partners" to={customer.vendor} />,
              [t('Results')]:
                shareResults !== undefined &&
                !customer.isDirect &&
                (shareResults ? t('Shared with the partner') : t('Not shared with the partner')),
              [t('Reference')]: customer.externalReference,
              [t('Added')]: dayOf(customer.createdAt),
            }}
          />
          <CompanyFacts company={customer} />
          <CustomerExtras customer={customer} />
        </>
      }
    >
      <RecordTabs
        of="customers"
        record={customer}
        own={[
          {
            key: 'activities',
            label: t('Activity'),
            order: 90,
            count: activityCount,
            content: (
              <RelatedList title={t('Activity')} resource={`customers/${id}/activities`}>
                <ActivityTable />
              </RelatedList>
            ),
          },
        ]}
      />
    </RecordPage>
  );
}

export default function CustomerPage(): ReactElement {
  return <WithRecord<Customer>>{(customer) => <CustomerView customer={customer} />}</WithRecord>;
}

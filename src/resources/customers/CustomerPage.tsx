import type { ReactElement } from 'react';
import { useGetList } from 'react-admin';
import { SELLERS } from '@contract/roles';
import { FIXERS, RESULT_READERS } from '@contract/lifecycles/findings';
import type { Customer } from '@contract/schemas/customers';
import { RelatedChats } from '../../chat/transcripts/ChatTable';
import { useActsAs, useSession } from '../../state/session';
import { CompanyFacts } from '../../ui/CompanyFacts';
import { Facts } from '../../ui/Facts';
import { dayOf } from '../../ui/format';
import { RelatedList } from '../../ui/lists/RelatedList';
import { PageTabs } from '../../ui/PageTabs';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { AssessmentTable } from '../assessments/AssessmentTable';
import { InsightsPanel } from '../findings/insights/InsightsPanel';
import { ProjectTable } from '../projects/ProjectTable';
import { QuoteTable } from '../quotes/QuoteTable';
import { SubscriptionTable } from '../subscriptions/SubscriptionTable';
import { InviteUser } from '../users/InviteUser';
import { UserTable } from '../users/UserTable';
import { ActivityTable } from './ActivityTable';
import { CustomerActions, CustomerExtras } from './CustomerActions';
import { CustomerStatus } from './CustomerTable';

function CustomerView({ customer }: { customer: Customer }): ReactElement {
  const actsAs = useActsAs();
  const isStaff = useSession().user.accountType === 'staff';
  const { id, can, shareResults } = customer;
  const seesResults = actsAs(...(shareResults ? RESULT_READERS : FIXERS));
  const seesSales = actsAs(...SELLERS, 'manager', 'customer-admin');
  const activityCount = useGetList(`customers/${id}/activities`, {
    pagination: { page: 1, perPage: 1 },
    sort: { field: 'createdAt', order: 'DESC' },
  }).total;
  const related = (
    key: string,
    label: string,
    count: number | undefined,
    table: ReactElement,
    actions?: ReactElement,
  ) => ({
    key,
    label,
    count,
    content: (
      <RelatedList title={label} resource={`customers/${id}/${key}`} actions={actions}>
        {table}
      </RelatedList>
    ),
  });
  return (
    <RecordPage
      title={customer.name}
      status={<CustomerStatus state={customer.status} />}
      summary={customer.industry}
      actions={<CustomerActions customer={customer} />}
      aside={
        <>
          <Facts
            title="Account"
            facts={{
              Partner: <RecordLink resource="partners" to={customer.vendor} />,
              Results:
                shareResults !== undefined &&
                !customer.isDirect &&
                (shareResults ? 'Shared with the partner' : 'Not shared with the partner'),
              Reference: customer.externalReference,
              Added: dayOf(customer.createdAt),
            }}
          />
          <CompanyFacts company={customer} />
          <CustomerExtras customer={customer} />
        </>
      }
    >
      <PageTabs
        tabs={[
          related('projects', 'Projects', customer.projectCount, <ProjectTable withinCustomer />),
          related('assessments', 'Assessments', customer.assessmentCount, <AssessmentTable withinCustomer />),
          seesSales && related('quotes', 'Quotes', customer.quoteCount, <QuoteTable withinCustomer />),
          seesSales &&
            related('subscriptions', 'Subscriptions', customer.subscriptionCount, <SubscriptionTable withinCustomer />),
          can.includes('invite') &&
            related(
              'users',
              'Users',
              customer.userCount,
              <UserTable withinCompany />,
              <InviteUser accountType="customer" companyId={id} />,
            ),
          isStaff && { key: 'chats', label: 'Chats', content: <RelatedChats filter={{ customerId: id }} /> },
          seesResults && { key: 'insights', label: 'Insights', content: <InsightsPanel customerId={id} /> },
          related('activities', 'Activity', activityCount, <ActivityTable />),
        ]}
      />
    </RecordPage>
  );
}

export default function CustomerPage(): ReactElement {
  return <WithRecord<Customer>>{(customer) => <CustomerView customer={customer} />}</WithRecord>;
}

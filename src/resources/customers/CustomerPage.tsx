import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { SELLERS } from '@contract/roles';
import type { Customer } from '@contract/schemas/customers';
import { useActsAs } from '../../state/session';
import { CompanyFacts } from '../../ui/CompanyFacts';
import { Facts } from '../../ui/Facts';
import { dayOf } from '../../ui/format';
import { RelatedList } from '../../ui/lists/RelatedList';
import { PageTabs } from '../../ui/PageTabs';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { AssessmentTable } from '../assessments/AssessmentTable';
import { ProjectTable } from '../projects/ProjectTable';
import { QuoteTable } from '../quotes/QuoteTable';
import { SubscriptionTable } from '../subscriptions/SubscriptionTable';
import { InviteUser } from '../users/InviteUser';
import { UserTable } from '../users/UserTable';
import { EditCustomer } from './CustomerForms';
import { CustomerStatus } from './CustomerTable';

function CustomerView({ customer }: { customer: Customer }): ReactElement {
  const actsAs = useActsAs();
  const { id, can, shareResults } = customer;
  const seesSales = actsAs(...SELLERS, 'manager', 'customer-admin');
  const related = (key: string, label: string, table: ReactElement, actions?: ReactElement) => ({
    key,
    label,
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
      actions={
        <>
          {can.includes('edit') && <EditCustomer customer={customer} />}
          {can.includes('quote') && (
            <Button component={Link} to={`/app/quotes/create?customerId=${id}`} variant="contained">
              New quote
            </Button>
          )}
        </>
      }
      aside={
        <>
          <Facts
            title="Account"
            facts={{
              Partner: <RecordLink resource="partners" to={customer.vendor} />,
              Results:
                shareResults !== undefined &&
                (shareResults ? 'Shared with the partner' : 'Not shared with the partner'),
              Reference: customer.externalReference,
              Added: dayOf(customer.createdAt),
            }}
          />
          <CompanyFacts company={customer} />
        </>
      }
    >
      <PageTabs
        tabs={[
          { ...related('projects', 'Projects', <ProjectTable withinCustomer />), count: customer.projectCount },
          related('assessments', 'Assessments', <AssessmentTable withinCustomer />),
          seesSales && related('quotes', 'Quotes', <QuoteTable withinCustomer />),
          seesSales && related('subscriptions', 'Subscriptions', <SubscriptionTable withinCustomer />),
          can.includes('invite') &&
            related(
              'users',
              'Users',
              <UserTable withinCompany />,
              <InviteUser accountType="customer" companyId={id} />,
            ),
        ]}
      />
    </RecordPage>
  );
}

export default function CustomerPage(): ReactElement {
  return <WithRecord<Customer>>{(customer) => <CustomerView customer={customer} />}</WithRecord>;
}

import { Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { CUSTOMER_ROLES, SELLERS, TEAM, VENDOR_ROLES } from '@contract/roles';
import { AssessmentTable } from '../../resources/assessments/AssessmentTable';
import { FindingTable } from '../../resources/findings/FindingTable';
import { QuoteTable } from '../../resources/quotes/QuoteTable';
import { useActsAs, useSession } from '../../state/session';
import { RelatedList } from '../../ui/lists/RelatedList';
import { PageHeader } from '../../ui/PageHeader';

const ROWS = 8;

export default function Home(): ReactElement {
  const { user, company } = useSession();
  const actsAs = useActsAs();
  const isCustomer = user.accountType === 'customer';
  return (
    <>
      <PageHeader title={`Hello, ${user.name.split(' ')[0]}`} summary={company.name} />
      <Stack spacing={3}>
        {actsAs(...TEAM, 'proofreader', ...VENDOR_ROLES, ...CUSTOMER_ROLES) && (
          <RelatedList
            title="Work under way"
            resource="assessments"
            filter={{ stage: ['scheduled', 'testing', 'draft'] }}
            sort={{ field: 'startsOn', order: 'ASC' }}
            perPage={ROWS}
          >
            <AssessmentTable withinCustomer={isCustomer} />
          </RelatedList>
        )}
        {actsAs(...SELLERS, 'customer-admin') && (
          <RelatedList
            title="Open quotes"
            resource="quotes"
            filter={{ status: ['draft', 'sent', 'accepted'] }}
            perPage={ROWS}
          >
            <QuoteTable withinCustomer={isCustomer} />
          </RelatedList>
        )}
        {isCustomer && (
          <RelatedList title="Open findings" resource="findings" filter={{ status: 'open' }} perPage={ROWS}>
            <FindingTable />
          </RelatedList>
        )}
      </Stack>
    </>
  );
}

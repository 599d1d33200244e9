import { Alert, Skeleton, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { OPEN_STATUSES } from '@contract/lifecycles/findings';
import { CUSTOMER_ROLES, SELLERS, TEAM, VENDOR_ROLES } from '@contract/roles';
import type { Dashboard } from '@contract/schemas/insights';
import { useRead } from '../../dataProvider/hooks';
import { messageOf } from '../../dataProvider/http';
import { AssessmentTable } from '../../resources/assessments/AssessmentTable';
import { FindingTable } from '../../resources/findings/FindingTable';
import { QuoteTable } from '../../resources/quotes/QuoteTable';
import { RetestTable, WAITING } from '../../resources/retests/RetestQueue';
import { SubscriptionTable } from '../../resources/subscriptions/SubscriptionTable';
import { useActsAs, useSession } from '../../state/session';
import { Tiles } from '../../ui/charts/Tiles';
import { listLink } from '../../ui/lists/listLink';
import { RelatedList } from '../../ui/lists/RelatedList';
import { PageHeader } from '../../ui/PageHeader';
import { FirstRun } from './FirstRun';
import { Trends } from './Trends';

const ROWS = 8;

/** The records that wait for this reader. A list whose figure is zero is left out. */
function Waiting({ figures }: Pick<Dashboard, 'figures'>): ReactElement {
  const actsAs = useActsAs();
  const isCustomer = useSession().user.accountType === 'customer';
  const hasAny = (list: string): boolean => figures.some(({ resource, count }) => resource === list && count > 0);
  return (
    <>
      {isCustomer && hasAny('findings') && (
        <RelatedList
          title="Fix these first"
          resource="findings"
          filter={{ status: OPEN_STATUSES }}
          sort={{ field: 'dueOn', order: 'ASC' }}
          perPage={ROWS}
        >
          <FindingTable />
        </RelatedList>
      )}
      {hasAny('retests') && (
        <RelatedList title="Retests waiting" resource="retests" filter={WAITING} perPage={ROWS}>
          <RetestTable />
        </RelatedList>
      )}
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
      {hasAny('subscriptions') && (
        <RelatedList title="Renewals" resource="subscriptions" filter={{ endsWithinDays: '90' }} perPage={ROWS}>
          <SubscriptionTable />
        </RelatedList>
      )}
    </>
  );
}

export default function Home(): ReactElement {
  const { user, company } = useSession();
  const { data, error } = useRead<{ dashboard: Dashboard }>('app/dashboardv2');
  const dashboard = data?.dashboard;
  // A firm with nothing yet needs its checklist, and no rows of zeros.
  const isNew = dashboard?.firstRun && dashboard.figures.every(({ count }) => count === 0);
  return (
    <>
      <PageHeader title={`Hello, ${user.name.split(' ')[0]}`} summary={company.name} />
      <Stack spacing={3}>
        {!dashboard &&
          (error ? <Alert severity="error">{messageOf(error)}</Alert> : <Skeleton variant="rounded" height={90} />)}
        {dashboard?.firstRun && <FirstRun steps={dashboard.firstRun} />}
        {dashboard && !isNew && (
          <>
            {dashboard.figures.length > 0 && (
              <Tiles
                tiles={dashboard.figures.map((figure) => ({ ...figure, to: listLink(figure.resource, figure.filter) }))}
              />
            )}
            <Waiting figures={dashboard.figures} />
            <Trends dashboard={dashboard} />
          </>
        )}
      </Stack>
    </>
  );
}

import type { ComponentProps, ReactElement } from 'react';
import { useGetList } from 'react-admin';
import { OPEN_STATUSES } from '@contract/lifecycles/findings';
import { CUSTOMER_ROLES, SELLERS, TEAM, VENDOR_ROLES } from '@contract/roles';
import type { Dashboard } from '@contract/schemas/insights';
import { AssessmentTable } from '../../resources/assessments/AssessmentTable';
import { FindingTable } from '../../resources/findings/FindingTable';
import { QuoteTable } from '../../resources/quotes/QuoteTable';
import { RetestTable, WAITING } from '../../resources/retests/RetestQueue';
import { SubscriptionTable } from '../../resources/subscriptions/SubscriptionTable';
import { useActsAs, useSession } from '../../state/session';
import { RelatedList } from '../../ui/lists/RelatedList';

const ROWS = 8;

/** Left out while it would be empty. */
function ListIfAny(list: ComponentProps<typeof RelatedList>): ReactElement | false {
  const { total = 0 } = useGetList(list.resource, {
    filter: list.filter,
    sort: { field: '', order: 'ASC' },
    pagination: { page: 1, perPage: 1 },
  });
  return total > 0 && <RelatedList perPage={ROWS} {...list} />;
}

export function OpenQuotes({ withinCustomer = false }: { withinCustomer?: boolean }): ReactElement {
  return (
    <ListIfAny title="Open quotes" resource="quotes" filter={{ status: ['draft', 'sent', 'accepted'] }}>
      <QuoteTable withinCustomer={withinCustomer} />
    </ListIfAny>
  );
}

/** The records that wait for this reader. A list whose figure is zero is left out. */
export function Waiting({ figures }: Pick<Dashboard, 'figures'>): ReactElement {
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
      {isCustomer && (
        <ListIfAny
          title="Latest reports"
          resource="assessments"
          filter={{ stage: ['delivered', 'closed'] }}
          sort={{ field: 'deliveredAt', order: 'DESC' }}
          perPage={3}
        >
          <AssessmentTable withinCustomer tab="report" />
        </ListIfAny>
      )}
      {actsAs(...TEAM, 'proofreader', ...VENDOR_ROLES, ...CUSTOMER_ROLES) && (
        <RelatedList
          title="Work under way"
          resource="assessments"
          filter={{ stage: ['scheduled', 'testing', 'draft'] }}
          sort={{ field: 'startsOn', order: 'ASC' }}
          perPage={ROWS}
        >
          <AssessmentTable
            withinCustomer={isCustomer}
            empty={{ title: 'Nothing is under way', text: 'A test appears here once it has its dates.' }}
          />
        </RelatedList>
      )}
      {actsAs(...SELLERS) && <OpenQuotes />}
      {hasAny('subscriptions') && (
        <RelatedList title="Renewals" resource="subscriptions" filter={{ endsWithinDays: '90' }} perPage={ROWS}>
          <SubscriptionTable />
        </RelatedList>
      )}
    </>
  );
}

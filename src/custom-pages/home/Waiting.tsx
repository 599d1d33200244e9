import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { OPEN_STATUSES } from '@contract/lifecycles/findings';
import { CUSTOMER_ROLES, SELLERS, TEAM, VENDOR_ROLES } from '@contract/roles';
import type { Dashboard } from '@contract/schemas/insights';
import { ActionItemTable } from '../../resources/assessments/ActionItemTable';
import { AssessmentTable } from '../../resources/assessments/AssessmentTable';
import { FindingTable } from '../../resources/findings/FindingTable';
import { QuoteTable } from '../../resources/quotes/QuoteTable';
import { RequestTable } from '../../resources/requests/RequestTable';
import { RetestTable, WAITING } from '../../resources/retests/RetestQueue';
import { SubscriptionTable } from '../../resources/subscriptions/SubscriptionTable';
import { useActsAs, useSession } from '../../state/session';
import { ListIfAny } from '../../ui/lists/ListIfAny';
import { RelatedList } from '../../ui/lists/RelatedList';

const ROWS = 8;

export function OpenQuotes({ withinCustomer = false }: { withinCustomer?: boolean }): ReactElement {
  return (
    <ListIfAny title={t('Open quotes::list')} resource="quotes" filter={{ status: ['draft', 'sent', 'accepted'] }}>
      <QuoteTable withinCustomer={withinCustomer} />
    </ListIfAny>
  );
}

/** The records that wait for this reader. A list whose figure is zero is left out. */
export function Waiting({ figures }: Pick<Dashboard, 'figures'>): ReactElement {
  const actsAs = useActsAs();
  const { user } = useSession();
  const isCustomer = user.accountType === 'customer';
  const own = actsAs('engineer') && !actsAs('manager', 'proofreader') && { bookedFor: user.id };
  const requestsWith = isCustomer || (actsAs('manager') && actsAs('sales')) ? undefined : String(actsAs(...SELLERS));
  const hasAny = (list: string): boolean => figures.some(({ resource, count }) => resource === list && count > 0);
  return (
    <>
      {user.confirmed && actsAs(...TEAM, ...CUSTOMER_ROLES) && (
        <ListIfAny
          title={t('Your action items')}
          resource="actionitems"
          filter={{ mine: 'true' }}
          sort={{ field: 'dueOn', order: 'ASC' }}
        >
          <ActionItemTable />
        </ListIfAny>
      )}
      {actsAs(...SELLERS, 'manager', 'customer-admin') && (
        <ListIfAny
          title={t('Open requests')}
          resource="requests"
          filter={{ status: ['open'], isWithSeller: requestsWith }}
        >
          <RequestTable withinCustomer={isCustomer} />
        </ListIfAny>
      )}
      {isCustomer && hasAny('findings') && (
        <RelatedList
          title={t('Fix these first')}
          resource="findings"
          filter={{ status: OPEN_STATUSES }}
          sort={{ field: 'urgency', order: 'DESC' }}
          perPage={ROWS}
        >
          <FindingTable />
        </RelatedList>
      )}
      {hasAny('retests') && (
        <RelatedList title={t('Retests waiting')} resource="retests" filter={WAITING} perPage={ROWS}>
          <RetestTable />
        </RelatedList>
      )}
      {isCustomer && (
        <ListIfAny
          title={t('Latest reports')}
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
          title={t('Work under way')}
          resource="assessments"
          filter={{ stage: ['scheduled', 'testing', 'draft'], ...own }}
          sort={{ field: 'startsOn', order: 'ASC' }}
          perPage={ROWS}
        >
          <AssessmentTable
            withinCustomer={isCustomer}
            empty={{ title: t('Nothing is under way'), text: t('A test appears here once it has its dates.') }}
          />
        </RelatedList>
      )}
      {actsAs(...SELLERS) && <OpenQuotes />}
      {hasAny('subscriptions') && (
        <RelatedList title={t('Renewals')} resource="subscriptions" filter={{ endsWithinDays: '90' }} perPage={ROWS}>
          <SubscriptionTable />
        </RelatedList>
      )}
    </>
  );
}

import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { SUBSCRIPTION_STATUS_LABELS } from '@contract/lifecycles/subscriptions';
import { formatMoney } from '@contract/money';
import { SELLERS } from '@contract/roles';
import type { Subscription } from '@contract/schemas/subscriptions';
import { useActsAs } from '../../state/session';
import { Identity } from '../../ui/Identity';
import { fromDesktop, fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { statusChipOf } from '../../ui/StatusChip';

export const SubscriptionStatus = statusChipOf(SUBSCRIPTION_STATUS_LABELS, { active: 'success' });

export const priceIn = ({ currency }: Subscription, amount?: number | null): string =>
  currency && typeof amount === 'number' ? formatMoney(amount, currency) : '';

const Column = DataTable.Col<Subscription>;
const linkTo = ({ id }: Subscription): string => `/app/subscriptions/${id}`;

export function SubscriptionTable({ withinCustomer = false }: { withinCustomer?: boolean }): ReactElement {
  const actsAs = useActsAs();
  return (
    <RecordTable
      linkTo={linkTo}
      empty={{
        title: t('No subscriptions yet'),
        text: t('An accepted quote becomes a subscription when it is converted.'),
      }}
    >
      <Column
        source={withinCustomer ? 'name' : 'customer'}
        label={t('Subscription')}
        render={(row) => (
          <Identity
            name={withinCustomer ? row.name : row.customer.name}
            to={linkTo(row)}
            details={[!withinCustomer && row.name, row.projects.map(({ name }) => name).join(', ')]}
          />
        )}
      />
      <Column source="endsOn" label={t('Ends')} sx={fromTablet} render={({ endsOn }) => formatDate(endsOn)} />
      {actsAs(...SELLERS, 'customer-admin') && (
        <Column
          source="total"
          label={t('Total')}
          align="right"
          sx={fromDesktop}
          render={(row) => priceIn(row, row.total)}
        />
      )}
      <Column source="status" label={t('Status')} render={({ status }) => <SubscriptionStatus state={status} />} />
    </RecordTable>
  );
}

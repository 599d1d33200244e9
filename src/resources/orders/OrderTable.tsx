import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { formatMoney } from '@contract/money';
import type { Order } from '@contract/schemas/orders';
import { Identity } from '../../ui/Identity';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { RelatedList } from '../../ui/lists/RelatedList';

const Column = DataTable.Col<Order>;
const linkTo = ({ id }: Order): string => `/app/orders/${id}`;

/** Amounts are before tax and after credits. `isResold` adds what a partner's statement shows. */
export function OrderTable({ isResold = false }: { isResold?: boolean }): ReactElement {
  const amounts = isResold
    ? ([
        { source: 'netBought', label: t('Bought'), sx: undefined },
        { source: 'netResold', label: t('Resold'), sx: undefined },
        { source: 'netMargin', label: t('Margin'), sx: fromTablet },
      ] as const)
    : ([{ source: 'netBought', label: t('Before tax'), sx: undefined }] as const);
  return (
    <RecordTable
      linkTo={linkTo}
      empty={{ title: t('No sales yet'), text: t('A sale is listed here once its quote is converted.') }}
    >
      <Column
        source="soldOn"
        label={t('Sale')}
        render={(order) => (
          <Identity
            name={order.customerName}
            to={linkTo(order)}
            details={[
              formatDate(order.soldOn),
              order.quoteName,
              order.name,
              order.subscriptionStatus === 'cancelled' && t('Cancelled'),
              order.credited > 0 && t('{credited} credited', { credited: formatMoney(order.credited, order.currency) }),
            ]}
          />
        )}
      />
      {amounts.map((column) => (
        <Column
          key={column.source}
          {...column}
          align="right"
          render={(order) => formatMoney(order[column.source], order.currency)}
        />
      ))}
    </RecordTable>
  );
}

export function OrdersOfTerm({ subscriptionId }: { subscriptionId: string }): ReactElement {
  return (
    <RelatedList title={t('Orders')} resource="orders" filter={{ subscriptionId }}>
      <OrderTable />
    </RelatedList>
  );
}

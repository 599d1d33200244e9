import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { formatDate, formatDateRange } from '@contract/dates';
import { formatMoney } from '@contract/money';
import type { Order } from '@contract/schemas/orders';
import { dataProvider } from '../../dataProvider';
import { Facts } from '../../ui/Facts';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { MoneyInput } from '../../ui/forms/MoneyInput';
import { RelatedList } from '../../ui/lists/RelatedList';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { InstalmentTable } from './InstalmentTable';

function OrderView({ order }: { order: Order }): ReactElement {
  const { id, can, currency, credited, subscriptionId, subscriptionStatus } = order;
  const money = (amount: number): string => formatMoney(amount, currency);
  const term = formatDateRange(order.termStartsOn, order.termEndsOn);
  return (
    <RecordPage
      title={`Order ${order.quoteName || `of ${formatDate(order.soldOn)}`}`}
      summary={`${order.customerName} · ${order.name}`}
      notices={
        <>
          {subscriptionStatus === 'cancelled' && <Alert severity="warning">Its subscription was cancelled.</Alert>}
          {!subscriptionStatus && (
            <Alert severity="info">The customer has been erased, so nothing more will be delivered.</Alert>
          )}
        </>
      }
      actions={
        can.includes('credit') && (
          <FormDialog
            label="Give a credit"
            text={`Up to ${money(order.netBought)}. It comes off what is not invoiced yet, and the rest needs a credit note.`}
            isFinal
            submit={dataProvider.submitTo('POST /orders/:id/credit', { id })}
            done="Credit given."
          >
            <MoneyInput source="amount" label="Amount before tax" currency={currency} isRequired />
            <Text
              source="reason"
              label="Reason"
              multiline
              validate={REQUIRED}
              helperText="A partner who sold it reads this."
            />
          </FormDialog>
        )
      }
      aside={
        <>
          <Facts
            title="Sale"
            facts={{
              Sold: formatDate(order.soldOn),
              Term:
                subscriptionId && order.customerId ? (
                  <RecordLink resource="subscriptions" to={{ id: subscriptionId, name: term }} />
                ) : (
                  term
                ),
              'Before tax': money(order.bought),
              Credited: credited > 0 && money(credited),
              Remains: credited > 0 && money(order.netBought),
              'Resold for': order.resold !== order.bought && money(order.netResold),
            }}
          />
          <Facts
            title="Bill to"
            facts={{
              Name: order.billTo,
              Address: order.billingAddress,
              Email: order.billingEmail,
              'Tax ID': order.taxId,
              'Purchase order': order.purchaseOrder,
            }}
          />
        </>
      }
    >
      <RelatedList
        title="Instalments and credits"
        resource="instalments"
        filter={{ orderId: id }}
        sort={{ field: 'position', order: 'ASC' }}
        perPage={25}
      >
        <InstalmentTable withinOrder />
      </RelatedList>
    </RecordPage>
  );
}

export default function OrderPage(): ReactElement {
  return <WithRecord<Order>>{(order) => <OrderView order={order} />}</WithRecord>;
}

import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { formatDate, formatDateRange } from '@contract/dates';
import { t } from '@contract/i18n';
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
      title={t('Order {quoteName}', {
        quoteName: order.quoteName || t('of {soldOn}', { soldOn: formatDate(order.soldOn) }),
      })}
      summary={`${order.customerName} · ${order.name}`}
      notices={
        <>
          {subscriptionStatus === 'cancelled' && (
            <Alert severity="warning">{t('Its subscription was cancelled.')}</Alert>
          )}
          {!subscriptionStatus && (
            <Alert severity="info">{t('The customer has been erased, so nothing more will be delivered.')}</Alert>
          )}
        </>
      }
      actions={
        can.includes('credit') && (
          <FormDialog
            label={t('Give a credit')}
            text={t('Up to {netBought}. It comes off what is not invoiced yet, and the rest needs a credit note.', {
              netBought: money(order.netBought),
            })}
            isFinal
            submit={dataProvider.submitTo('POST /orders/:id/credit', { id })}
            done={t('Credit given.')}
          >
            <MoneyInput source="amount" label={t('Amount before tax')} currency={currency} isRequired />
            <Text
              source="reason"
              label={t('Reason')}
              multiline
              validate={REQUIRED}
              helperText={t('A partner who sold it reads this.')}
            />
          </FormDialog>
        )
      }
      aside={
        <>
          <Facts
            title={t('Sale')}
            facts={{
              [t('Sold')]: formatDate(order.soldOn),
              [t('Term')]:
                subscriptionId && order.customerId ? (
                  <RecordLink resource="subscriptions" to={{ id: subscriptionId, name: term }} />
                ) : (
                  term
                ),
              [t('Before tax')]: money(order.bought),
              [t('Credited')]: credited > 0 && money(credited),
              [t('Remains')]: credited > 0 && money(order.netBought),
              [t('Resold for')]: order.resold !== order.bought && money(order.netResold),
            }}
          />
          <Facts
            title={t('Bill to')}
            facts={{
              [t('Name')]: order.billTo,
              [t('Address')]: order.billingAddress,
              [t('Email')]: order.billingEmail,
              [t('Tax ID')]: order.taxId,
              [t('Purchase order')]: order.purchaseOrder,
            }}
          />
        </>
      }
    >
      <RelatedList
        title={t('Instalments and credits')}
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

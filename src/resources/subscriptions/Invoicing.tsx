import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable, DateInput } from 'react-admin';
import { Link, useLocation } from 'react-router-dom';
import { formatDate } from '@contract/dates';
import { formatMoney } from '@contract/money';
import type { Order } from '@contract/schemas/orders';
import { api } from '../../dataProvider/http';
import { ActionButton } from '../../ui/ActionButton';
import { FormDialog, SMALL } from '../../ui/forms/FormDialog';
import { REQUIRED } from '../../ui/forms/inputs';
import { Identity } from '../../ui/Identity';
import { ListPage } from '../../ui/lists/ListPage';
import { fromDesktop, fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { QUIET } from '../../ui/MoreActions';

const Column = DataTable.Col<Required<Order>>;

function Invoiced({ order: { id, invoicedOn, billTo } }: { order: Required<Order> }): ReactElement {
  const save = (changes: object): Promise<unknown> => api.post(`orders/${id}`, changes);
  if (invoicedOn) {
    return (
      <>
        {formatDate(invoicedOn)}{' '}
        <ActionButton
          label="Undo"
          button={QUIET}
          action={() => save({ invoicedOn: null })}
          done="Ready to invoice again."
        />
      </>
    );
  }
  return (
    <FormDialog
      label="Mark invoiced"
      button={{ ...SMALL, sx: { whiteSpace: { xs: 'normal', sm: 'nowrap' }, width: { xs: 76, sm: 'auto' } } }}
      title={`Invoice to ${billTo}`}
      initial={{ invoicedOn: new Date().toLocaleDateString('sv-SE') }}
      submit={save}
      done="Marked as invoiced."
    >
      <DateInput source="invoicedOn" label="Invoice date" validate={REQUIRED} />
    </FormDialog>
  );
}

/** Each sale that the firm has yet to bill, or at `invoicing/done` those that it has. */
export default function Invoicing(): ReactElement {
  const invoiced = useLocation().pathname.endsWith('/done');
  return (
    <ListPage
      key={String(invoiced)}
      title={invoiced ? 'Invoiced' : 'Ready to invoice'}
      noun="sale"
      list={{
        resource: 'orders',
        filter: { invoiced },
        sort: { field: 'soldOn', order: invoiced ? 'DESC' : 'ASC' },
        perPage: 25,
      }}
      actions={
        <Button variant="outlined" component={Link} to={invoiced ? '/app/invoicing' : '/app/invoicing/done'}>
          {invoiced ? 'Show what is ready' : 'Show invoiced'}
        </Button>
      }
    >
      <RecordTable empty={{ title: 'Nothing here', text: 'A sale is ready to invoice once its quote is converted.' }}>
        <Column
          source="billTo"
          label="Bill to"
          render={(order) => <Identity name={order.billTo} details={[order.billingEmail, order.taxId]} />}
        />
        <Column
          source="customerName"
          label="For"
          sx={fromTablet}
          render={(order) => (
            <Identity
              name={order.customerName}
              to={`/app/subscriptions/${order.subscriptionId}`}
              details={[order.name, order.purchaseOrder, order.subscriptionStatus === 'cancelled' && 'Cancelled']}
            />
          )}
        />
        <Column source="soldOn" label="Sold" sx={fromDesktop} render={({ soldOn }) => formatDate(soldOn)} />
        <Column
          source="amountDue"
          label="Amount"
          align="right"
          render={({ amountDue, currency }) => formatMoney(amountDue, currency)}
        />
        <Column source="invoicedOn" label="Invoiced" align="right" render={(order) => <Invoiced order={order} />} />
      </RecordTable>
    </ListPage>
  );
}

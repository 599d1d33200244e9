import { Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable, DateInput, useUpdate } from 'react-admin';
import { t } from '@contract/i18n';
import { formatMoney } from '@contract/money';
import { INSTALMENT_STATES, type Instalment } from '@contract/schemas/orders';
import { labelsOf } from '@contract/words/values';
import { useSession } from '../../state/session';
import { dateOrBlank } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { Identity } from '../../ui/Identity';
import { fromDesktop, fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { QUIET } from '../../ui/MoreActions';
import { statusChipOf } from '../../ui/StatusChip';

export const STATE_LABELS = { ...labelsOf(INSTALMENT_STATES), void: t('Nothing to pay') };
const State = statusChipOf(STATE_LABELS, { due: 'warning', invoiced: 'info', paid: 'success' });
const Column = DataTable.Col<Instalment>;

function Marks({ row }: { row: Instalment }): ReactElement {
  const { today } = useSession().firm;
  const [update] = useUpdate<Instalment>();
  // Unlike other forms, these never merge: a credit may have changed the amount meanwhile.
  const submit = (data: Partial<Instalment>): Promise<unknown> =>
    update('instalments', { id: row.id, data, previousData: row }, { returnPromise: true });
  const { can, invoicedOn, invoiceNumber, paidOn, kind } = row;
  const paper = kind === 'credit' ? t('Credit note') : t('Invoice');
  const shared = {
    button: QUIET,
    submit,
    title: t('{paper} to {billTo}', { paper, billTo: row.billTo ?? '' }),
    text: formatMoney(row.amountDue, row.currency),
  };
  const number = <Text source="invoiceNumber" label={t('{paper} number', { paper })} />;
  return (
    <>
      {can.includes('invoice') && (
        <FormDialog
          {...shared}
          label={t('Mark invoiced')}
          initial={{ invoicedOn: today }}
          done={t('Marked as invoiced.')}
        >
          <DateInput source="invoicedOn" label={t('{paper} date', { paper })} validate={REQUIRED} />
          {number}
        </FormDialog>
      )}
      {can.includes('pay') && (
        <FormDialog {...shared} label={t('Mark paid')} initial={{ paidOn: today }} done={t('Marked as paid.')}>
          <DateInput source="paidOn" label={t('Paid on')} validate={REQUIRED} />
        </FormDialog>
      )}
      {can.includes('edit') && (
        <FormDialog
          {...shared}
          label={t('Correct')}
          submitLabel={t('Save')}
          initial={{ invoicedOn, invoiceNumber, paidOn }}
          done={t('Saved.')}
        >
          <DateInput
            source="invoicedOn"
            label={t('{paper} date', { paper })}
            helperText={t('Empty makes it due again')}
          />
          {number}
          <DateInput source="paidOn" label={t('Paid on')} helperText={t('Empty if it is unpaid')} />
        </FormDialog>
      )}
    </>
  );
}

function historyOf({ dueOn, invoicedOn, invoiceNumber, paidOn }: Instalment): string {
  if (paidOn)
    return `${invoiceNumber ? t('{invoiceNumber} paid', { invoiceNumber }) : t('Paid')} ${dateOrBlank(paidOn)}`;
  if (invoicedOn)
    return `${invoiceNumber ? t('{invoiceNumber} of', { invoiceNumber }) : t('Invoiced')} ${dateOrBlank(invoicedOn)}`;
  return dateOrBlank(dueOn) || t('After its report');
}

function afterCredits({ amount, tax, amountDue, currency }: Instalment): string | false {
  return (
    amountDue !== 0 &&
    amountDue !== amount + tax &&
    t('{amountDue} after deductions', { amountDue: formatMoney(amountDue, currency) })
  );
}

/** Within an order each row shows what was booked. Elsewhere it shows what goes on its invoice. */
export function InstalmentTable({ withinOrder = false }: { withinOrder?: boolean }): ReactElement {
  return (
    <RecordTable
      empty={{ title: t('Nothing here'), text: t('An instalment falls due by its order’s payment schedule.') }}
    >
      <Column
        source={withinOrder ? 'position' : 'billTo'}
        label={withinOrder ? t('Instalment') : t('Bill to')}
        render={(row) =>
          withinOrder ? (
            <Identity name={row.name} details={[row.reason, historyOf(row), afterCredits(row)]} />
          ) : (
            <Identity
              name={row.billTo ?? row.customerName}
              to={`/app/orders/${row.orderId}`}
              details={[
                row.name,
                row.quoteName,
                !row.billTo?.startsWith(row.customerName) && row.customerName,
                row.purchaseOrder,
                row.subscriptionStatus === 'cancelled' && t('Subscription cancelled'),
                !row.subscriptionStatus && t('Customer erased'),
              ]}
            />
          )
        }
      />
      {!withinOrder && <Column source="dueOn" label={t('Date')} sx={fromDesktop} render={historyOf} />}
      <Column label={t('State')} sx={fromTablet} render={({ state }) => <State state={state} />} />
      <Column
        source="amountDue"
        label={t('With tax')}
        align="right"
        render={(row) => (
          <Stack sx={{ alignItems: 'flex-end', whiteSpace: 'nowrap' }}>
            {formatMoney(withinOrder ? row.amount + row.tax : row.amountDue, row.currency)}
            <Stack direction={{ sm: 'row' }} sx={{ mr: -0.625, alignItems: 'flex-end' }}>
              <Marks row={row} />
            </Stack>
          </Stack>
        )}
      />
    </RecordTable>
  );
}

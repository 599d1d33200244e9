import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { RadioButtonGroupInput } from 'react-admin';
import { Link, Navigate, useLocation } from 'react-router-dom';
import { t } from '@contract/i18n';
import { dataProvider } from '../../dataProvider';
import { choicesOf } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { InstalmentTable, STATE_LABELS } from './InstalmentTable';

function AccountingExport(): ReactElement {
  return (
    <FormDialog<{ program: 'xero' | 'quickbooks' }>
      label={t('For accounting')}
      title={t('Export all that is due')}
      text={t(
        'Each row becomes an invoice, with prices before tax. Mark the rows as invoiced once they are imported. QuickBooks imports no credit notes, so enter those by hand.',
      )}
      submitLabel={t('Download')}
      initial={{ program: 'xero' }}
      submit={(query) => dataProvider.download('GET /instalments/accounting', { query })}
    >
      <RadioButtonGroupInput
        source="program"
        label={t('Program')}
        choices={choicesOf({ xero: 'Xero', quickbooks: 'QuickBooks Online' })}
      />
    </FormDialog>
  );
}

/** The ledger. It opens on what is due. */
export default function Invoicing(): ReactElement {
  if (!useLocation().search)
    return <Navigate replace to={{ search: `filter=${JSON.stringify({ state: ['due'] })}` }} />;
  return (
    <ListPage
      title={t('Invoicing')}
      noun="row"
      list={{ resource: 'instalments', sort: { field: 'dueOn', order: 'ASC' }, perPage: 25 }}
      filters={<ChoiceFilter label={t('State')} source="state" choices={choicesOf(STATE_LABELS)} />}
      actions={
        <>
          <AccountingExport />
          <Button variant="outlined" component={Link} to="/app/orders">
            {t('Orders')}
          </Button>
        </>
      }
    >
      <InstalmentTable />
    </ListPage>
  );
}

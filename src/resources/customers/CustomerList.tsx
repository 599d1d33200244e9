import { Button } from '@mui/material';
import { lazy, Suspense, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { CUSTOMER_STATUS_LABELS } from '@contract/lifecycles/customers';
import { SELLERS } from '@contract/roles';
import { Link } from 'react-router-dom';
import { useRead } from '../../dataProvider/hooks';
import { useFirmWords } from '../../shared/firm-words';
import { useActsAs } from '../../state/session';
import { choicesFrom, choicesOf } from '../../ui/format';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { VendorFilter } from '../vendors/VendorFilter';
import { CustomerTable } from './CustomerTable';

const AddCustomers = lazy(() => import('./AddCustomers'));

export default function CustomerList(): ReactElement {
  const actsAs = useActsAs();
  const said = useFirmWords();
  const { industries = [], unlisted = [] } = useRead('GET /industries').data ?? {};
  return (
    <ListPage
      title={t('Customers')}
      noun="customer"
      actions={
        <>
          {actsAs('admin') && (
            <Button component={Link} to="/app/duplicates" variant="outlined">
              {t('Duplicates')}
            </Button>
          )}
          <Suspense>{actsAs(...SELLERS) && <AddCustomers />}</Suspense>
        </>
      }
      choices={{ industry: industries }}
      filters={
        <>
          <ChoiceFilter label={t('Status')} source="status" choices={choicesOf(CUSTOMER_STATUS_LABELS)} />
          <VendorFilter source="vendorId" />
          <ChoiceFilter
            label={t('Industry')}
            source="industry"
            choices={choicesFrom([...industries, ...unlisted], said)}
          />
        </>
      }
    >
      <CustomerTable />
    </ListPage>
  );
}

import { Button } from '@mui/material';
import { lazy, Suspense, type ReactElement } from 'react';
import { CUSTOMER_STATUS_LABELS } from '@contract/lifecycles/customers';
import { SELLERS } from '@contract/roles';
import { Link } from 'react-router-dom';
import { useRead } from '../../dataProvider/hooks';
import { useActsAs } from '../../state/session';
import { choicesFrom, choicesOf } from '../../ui/format';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { VendorFilter } from '../vendors/VendorFilter';
import { CustomerTable } from './CustomerTable';

const AddCustomers = lazy(() => import('./AddCustomers'));

export default function CustomerList(): ReactElement {
  const actsAs = useActsAs();
  const { industries = [], unlisted = [] } = useRead('GET /industries').data ?? {};
  return (
    <ListPage
      title="Customers"
      noun="customer"
      actions={
        <>
          {actsAs('admin') && (
            <Button component={Link} to="/app/duplicates" variant="outlined">
              Duplicates
            </Button>
          )}
          <Suspense>{actsAs(...SELLERS) && <AddCustomers />}</Suspense>
        </>
      }
      choices={{ industry: industries }}
      filters={
        <>
          <ChoiceFilter label="Status" source="status" choices={choicesOf(CUSTOMER_STATUS_LABELS)} />
          <VendorFilter source="vendorId" />
          <ChoiceFilter label="Industry" source="industry" choices={choicesFrom([...industries, ...unlisted])} />
        </>
      }
    >
      <CustomerTable />
    </ListPage>
  );
}

import { lazy, Suspense, type ReactElement } from 'react';
import { CUSTOMER_STATUS_LABELS } from '@contract/lifecycles/customers';
import { SELLERS } from '@contract/roles';
import { useActsAs } from '../../state/session';
import { choicesOf } from '../../ui/format';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { CustomerTable } from './CustomerTable';

const NewCustomer = lazy(async () => ({ default: (await import('./CustomerForms')).NewCustomer }));

export default function CustomerList(): ReactElement {
  const actsAs = useActsAs();
  return (
    <ListPage
      title="Customers"
      noun="customer"
      actions={
        actsAs(...SELLERS) && (
          <Suspense>
            <NewCustomer />
          </Suspense>
        )
      }
      filters={<ChoiceFilter label="Status" source="status" choices={choicesOf(CUSTOMER_STATUS_LABELS)} />}
    >
      <CustomerTable />
    </ListPage>
  );
}

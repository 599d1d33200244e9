import { lazy, Suspense, type ReactElement } from 'react';
import { CUSTOMER_STATUS_LABELS } from '@contract/lifecycles/customers';
import { SELLERS } from '@contract/roles';
import { useRead } from '../../dataProvider/hooks';
import { useActsAs } from '../../state/session';
import { choicesFrom, choicesOf } from '../../ui/format';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { PartnerFilter } from '../partners/PartnerFilter';
import { CustomerTable } from './CustomerTable';

const AddCustomers = lazy(() => import('./AddCustomers'));

export default function CustomerList(): ReactElement {
  const actsAs = useActsAs();
  const { industries = [], unlisted = [] } =
    useRead<{ industries: string[]; unlisted: string[] }>('industries').data ?? {};
  return (
    <ListPage
      title="Customers"
      noun="customer"
      actions={<Suspense>{actsAs(...SELLERS) && <AddCustomers />}</Suspense>}
      bulkChoices={{ industry: industries }}
      filters={
        <>
          <ChoiceFilter label="Status" source="status" choices={choicesOf(CUSTOMER_STATUS_LABELS)} />
          <PartnerFilter source="vendorId" />
          <ChoiceFilter label="Industry" source="industry" choices={choicesFrom([...industries, ...unlisted])} />
        </>
      }
    >
      <CustomerTable />
    </ListPage>
  );
}

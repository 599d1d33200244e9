import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Vendor } from '@contract/schemas/vendors';
import { RelatedList } from '../../ui/lists/RelatedList';
import { NewCustomer } from './CustomerForms';
import { CustomerTable } from './CustomerTable';

export function VendorCustomers({ record }: { record: Vendor }): ReactElement {
  return (
    <RelatedList
      title={t('Customers')}
      resource={`partners/${record.id}/customers`}
      actions={record.can.includes('addCustomer') && <NewCustomer vendorId={record.id} />}
    >
      <CustomerTable />
    </RelatedList>
  );
}

import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Customer } from '@contract/schemas/customers';
import type { Vendor } from '@contract/schemas/vendors';
import { RelatedList } from '../../ui/lists/RelatedList';
import { Pipeline } from '../vendors/Pipeline';
import { QuoteTable } from './QuoteTable';

export function CustomerQuotes({ record }: { record: Customer }): ReactElement {
  return (
    <RelatedList title={t('Quotes')} resource={`customers/${record.id}/quotes`}>
      <QuoteTable withinCustomer />
    </RelatedList>
  );
}

export function VendorQuotes({ record }: { record: Vendor }): ReactElement {
  return (
    <>
      {record.wholesaleDiscount !== undefined && <Pipeline vendorId={record.id} />}
      <RelatedList title={t('Quotes')} resource="quotes" filter={{ sellerId: record.id }}>
        <QuoteTable />
      </RelatedList>
    </>
  );
}

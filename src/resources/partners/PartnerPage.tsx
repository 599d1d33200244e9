import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import type { Vendor } from '@contract/schemas/vendors';
import { useActsAs } from '../../state/session';
import { CompanyFacts } from '../../ui/CompanyFacts';
import { Facts } from '../../ui/Facts';
import { SMALL } from '../../ui/forms/FormDialog';
import { RelatedList } from '../../ui/lists/RelatedList';
import { PageTabs } from '../../ui/PageTabs';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { NewCustomer } from '../customers/CustomerForms';
import { CustomerTable } from '../customers/CustomerTable';
import { QuoteTable } from '../quotes/QuoteTable';
import { InviteUser } from '../users/InviteUser';
import { UserTable } from '../users/UserTable';
import { EditPartner } from './PartnerForms';
import { Pipeline } from './Pipeline';
import { Statement } from './Statement';

function PartnerView({ vendor }: { vendor: Vendor }): ReactElement {
  const actsAs = useActsAs();
  const { id, can, isHouse, wholesaleDiscount, defaultMarkup } = vendor;
  const seesPrices = wholesaleDiscount !== undefined;
  const hasTerms = !isHouse && seesPrices;
  return (
    <RecordPage
      title={vendor.name}
      summary={isHouse ? 'Customers with no partner' : 'Partner'}
      actions={
        <>
          {can.includes('edit') && <EditPartner vendor={vendor} />}
          {can.includes('addCustomer') && <NewCustomer vendorId={id} />}
        </>
      }
      notices={
        !isHouse &&
        can.includes('invite') &&
        vendor.userCount === 0 && (
          <Alert
            severity="info"
            action={
              <InviteUser
                accountType="vendor"
                companyId={id}
                button={SMALL}
                firstAdmin={{ name: vendor.contactName ?? '', email: vendor.contactEmail ?? '' }}
              />
            }
          >
            Nobody at {vendor.name} can sign in yet.
          </Alert>
        )
      }
      aside={
        hasTerms && (
          <>
            <Facts
              title="Terms"
              facts={{ Discount: `${wholesaleDiscount}% off list`, Markup: `${defaultMarkup}% by default` }}
            />
            <CompanyFacts company={vendor} />
          </>
        )
      }
    >
      <PageTabs
        tabs={[
          {
            key: 'customers',
            label: 'Customers',
            count: vendor.customerCount,
            content: (
              <RelatedList title="Customers" resource={`partners/${id}/customers`}>
                <CustomerTable />
              </RelatedList>
            ),
          },
          {
            key: 'quotes',
            label: 'Pipeline',
            count: vendor.quoteCount,
            content: (
              <>
                {seesPrices && <Pipeline vendorId={id} />}
                <RelatedList title="Quotes" resource="quotes" filter={{ sellerId: id }}>
                  <QuoteTable />
                </RelatedList>
              </>
            ),
          },
          seesPrices && { key: 'statement', label: 'Statement', content: <Statement vendorId={id} /> },
          !isHouse &&
            actsAs('manager', 'sales', 'vendor-admin') && {
              key: 'users',
              label: 'Users',
              count: vendor.userCount,
              content: (
                <RelatedList
                  title="Users"
                  resource={`partners/${id}/users`}
                  actions={can.includes('invite') && <InviteUser accountType="vendor" companyId={id} />}
                >
                  <UserTable withinCompany />
                </RelatedList>
              ),
            },
        ]}
      />
    </RecordPage>
  );
}

export default function PartnerPage(): ReactElement {
  return <WithRecord<Vendor>>{(vendor) => <PartnerView vendor={vendor} />}</WithRecord>;
}

import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { t } from '@contract/i18n';
import { SELLERS } from '@contract/roles';
import type { Vendor } from '@contract/schemas/vendors';
import { useActsAs } from '../../state/session';
import { Identity, Initials } from '../../ui/Identity';
import { ListPage } from '../../ui/lists/ListPage';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { NewVendor } from './VendorForms';

const Column = DataTable.Col<Vendor>;
const linkTo = ({ id }: Vendor): string => `/app/partners/${id}`;

export default function VendorList(): ReactElement {
  const actsAs = useActsAs();
  const seesTerms = actsAs(...SELLERS);
  return (
    <ListPage title={t('Partners')} noun="partner" actions={actsAs('sales') && <NewVendor />}>
      <RecordTable
        linkTo={linkTo}
        empty={{ title: t('No partners yet'), text: t('A partner resells your services to its own customers.') }}
      >
        <Column
          source="name"
          label={t('Partner')}
          render={(vendor) => (
            <Identity
              name={vendor.name}
              to={linkTo(vendor)}
              details={[vendor.isHouse ? t('Customers with no partner') : vendor.website]}
              lead={<Initials name={vendor.name} />}
            />
          )}
        />
        {seesTerms && <Column source="contactName" label={t('Contact')} sx={fromTablet} />}
        {seesTerms && (
          <Column
            source="wholesaleDiscount"
            label={t('Discount')}
            align="right"
            sx={fromTablet}
            render={({ isHouse, wholesaleDiscount }) => (isHouse ? '' : `${wholesaleDiscount}%`)}
          />
        )}
        {seesTerms && <Column source="customerCount" label={t('Customers')} align="right" />}
      </RecordTable>
    </ListPage>
  );
}

import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Vendor } from '@contract/schemas/vendors';
import { CompanyFacts } from '../../shared/CompanyFacts';
import { Facts } from '../../ui/Facts';
import { SMALL } from '../../ui/forms/FormDialog';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { RecordTabs } from '../../ui/RecordTabs';
import { InviteUser } from '../users/InviteUser';
import { Statement } from './Statement';
import { EditVendor } from './VendorForms';

function VendorView({ vendor }: { vendor: Vendor }): ReactElement {
  const { id, can, isHouse, wholesaleDiscount, defaultMarkup } = vendor;
  const seesPrices = wholesaleDiscount !== undefined;
  const hasTerms = !isHouse && seesPrices;
  return (
    <RecordPage
      title={vendor.name}
      summary={isHouse ? t('Customers with no partner') : t('Partner')}
      actions={can.includes('edit') && <EditVendor vendor={vendor} />}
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
            {t('Nobody at {vendor} can sign in yet.', { vendor: vendor.name })}
          </Alert>
        )
      }
      aside={
        hasTerms && (
          <>
            <Facts
              title={t('Terms')}
              facts={{
                [t('Discount')]: t('{wholesaleDiscount, number}% off list', { wholesaleDiscount }),
                [t('Markup')]: t('{defaultMarkup, number}% by default', { defaultMarkup }),
              }}
            />
            <CompanyFacts company={vendor} />
          </>
        )
      }
    >
      <RecordTabs
        of="partners"
        record={vendor}
        own={[
          seesPrices && { key: 'statement', label: t('Statement'), order: 30, content: <Statement vendorId={id} /> },
        ]}
      />
    </RecordPage>
  );
}

export default function VendorPage(): ReactElement {
  return <WithRecord<Vendor>>{(vendor) => <VendorView vendor={vendor} />}</WithRecord>;
}

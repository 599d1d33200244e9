import type { ReactElement } from 'react';
import { useSession } from '../../state/session';
import { PageHeader } from '../../ui/PageHeader';
import { PageTabs } from '../../ui/PageTabs';
import { BrandingSettings } from './company/BrandingSettings';
import { CompanyDetails } from './company/CompanyDetails';
import { DeleteOwnCompany } from './company/DeleteCompany';
import SingleSignOn from './company/SingleSignOn';

export default function CompanySettings(): ReactElement {
  const { user, company } = useSession();
  return (
    <>
      <PageHeader title="Company" summary={company.name} />
      <PageTabs
        tabs={[
          { key: 'details', label: 'Details', content: <CompanyDetails /> },
          user.accountType !== 'customer' && { key: 'branding', label: 'Branding', content: <BrandingSettings /> },
          user.accountType !== 'staff' &&
            user.confirmed && { key: 'sso', label: 'Single sign-on', content: <SingleSignOn /> },
          user.accountType !== 'staff' &&
            user.confirmed && {
              key: 'delete',
              label: user.accountType === 'customer' ? 'Export or delete' : 'Delete',
              content: <DeleteOwnCompany />,
            },
        ]}
      />
    </>
  );
}

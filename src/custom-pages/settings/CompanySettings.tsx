import { Suspense, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import contacts from '../../resources/contacts';
import { FixDeadlines } from '../../resources/findings/FixDeadlines';
import { useSession } from '../../state/session';
import { PageHeader } from '../../ui/PageHeader';
import { PageTabs } from '../../ui/PageTabs';
import { RowsSkeleton } from '../../ui/Skeletons';
import { BrandingSettings } from './company/BrandingSettings';
import { CompanyDetails } from './company/CompanyDetails';
import { DeleteOwnCompany } from './company/DeleteCompany';
import { OwnDomain } from './company/OwnDomain';
import SingleSignOn from './company/SingleSignOn';

function OwnContacts(): ReactElement | undefined {
  const { user, company } = useSession();
  const page = user.accountType === 'vendor' ? 'partners' : 'customers';
  const tab = contacts.tabs?.find(({ on }) => on === page);
  return (
    tab && (
      <Suspense fallback={<RowsSkeleton />}>
        <tab.content record={company as never} />
      </Suspense>
    )
  );
}

export default function CompanySettings(): ReactElement {
  const { user, company } = useSession();
  return (
    <>
      <PageHeader title={t('Company')} summary={company.name} />
      <PageTabs
        tabs={[
          { key: 'details', label: t('Details'), content: <CompanyDetails /> },
          user.accountType !== 'staff' &&
            user.confirmed && { key: 'contacts', label: t('Contacts'), content: <OwnContacts /> },
          user.accountType === 'customer' &&
            user.confirmed && { key: 'deadlines', label: t('Deadlines'), content: <FixDeadlines record={company} /> },
          user.accountType !== 'customer' && { key: 'branding', label: t('Branding'), content: <BrandingSettings /> },
          user.accountType === 'vendor' && { key: 'domain', label: t('Domain'), content: <OwnDomain /> },
          user.accountType !== 'staff' &&
            user.confirmed && { key: 'sso', label: t('Signing in'), content: <SingleSignOn /> },
          user.accountType !== 'staff' &&
            user.confirmed && {
              key: 'delete',
              label: user.accountType === 'customer' ? t('Export or delete') : t('Delete'),
              content: <DeleteOwnCompany />,
            },
        ]}
      />
    </>
  );
}

import { Suspense, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import contacts from '../../resources/contacts';
import { FixDeadlines } from '../../resources/findings/FixDeadlines';
import { useSession } from '../../state/session';
import { PageTabs } from '../../ui/PageTabs';
import { RowsSkeleton } from '../../ui/Skeletons';
import { SettingsHeader } from './SettingsHeader';
import { BrandingSettings } from './company/BrandingSettings';
import { CompanyDetails } from './company/CompanyDetails';
import { DeleteOwnCompany } from './company/DeleteCompany';
import { OwnDomain } from './company/OwnDomain';
import SingleSignOn from './company/SingleSignOn';
import { companyTabsFor, type CompanyTab } from './tabs';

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
  const pages: Record<CompanyTab, ReactElement> = {
    details: <CompanyDetails />,
    contacts: <OwnContacts />,
    deadlines: <FixDeadlines record={company} />,
    branding: <BrandingSettings />,
    domain: <OwnDomain />,
    sso: <SingleSignOn />,
    delete: <DeleteOwnCompany />,
  };
  return (
    <>
      <SettingsHeader title={t('Company')} summary={company.name} />
      <PageTabs tabs={companyTabsFor(user).map((tab) => ({ ...tab, content: pages[tab.key] }))} />
    </>
  );
}

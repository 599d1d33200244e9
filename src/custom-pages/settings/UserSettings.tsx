import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { useSession } from '../../state/session';
import { PageTabs } from '../../ui/PageTabs';
import { SettingsHeader } from './SettingsHeader';
import { ApiTokens } from './account/ApiTokens';
import { Devices } from './account/Devices';
import { MailPreferences, Profile } from './account/Profile';
import { Security } from './account/Security';
import { ACCOUNT_TABS, type AccountTab } from './tabs';

const PAGES: Record<AccountTab, ReactElement> = {
  profile: <Profile />,
  security: <Security />,
  devices: <Devices />,
  tokens: <ApiTokens />,
  mail: <MailPreferences />,
};

export default function UserSettings(): ReactElement {
  return (
    <>
      <SettingsHeader title={t('Your account')} summary={useSession().profile.email} />
      <PageTabs tabs={ACCOUNT_TABS.map((tab) => ({ ...tab, content: PAGES[tab.key] }))} />
    </>
  );
}

import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { useSession } from '../../state/session';
import { PageHeader } from '../../ui/PageHeader';
import { PageTabs } from '../../ui/PageTabs';
import { ApiTokens } from './account/ApiTokens';
import { Devices } from './account/Devices';
import { MailPreferences, Profile } from './account/Profile';
import { Security } from './account/Security';

export default function UserSettings(): ReactElement {
  return (
    <>
      <PageHeader title={t('Your account')} summary={useSession().profile.email} />
      <PageTabs
        tabs={[
          { key: 'profile', label: t('Profile'), content: <Profile /> },
          { key: 'security', label: t('Security'), content: <Security /> },
          { key: 'devices', label: t('Devices'), content: <Devices /> },
          { key: 'tokens', label: t('API tokens'), content: <ApiTokens /> },
          { key: 'mail', label: t('Mail'), content: <MailPreferences /> },
        ]}
      />
    </>
  );
}

import type { ReactElement } from 'react';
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
      <PageHeader title="Your account" summary={useSession().profile.email} />
      <PageTabs
        tabs={[
          { key: 'profile', label: 'Profile', content: <Profile /> },
          { key: 'security', label: 'Security', content: <Security /> },
          { key: 'devices', label: 'Devices', content: <Devices /> },
          { key: 'tokens', label: 'API tokens', content: <ApiTokens /> },
          { key: 'mail', label: 'Mail', content: <MailPreferences /> },
        ]}
      />
    </>
  );
}

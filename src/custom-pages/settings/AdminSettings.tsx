import { Suspense, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { PageTabs } from '../../ui/PageTabs';
import { RowsSkeleton } from '../../ui/Skeletons';
import { ADMIN_GROUPS } from './adminTabs';
import { SettingsHeader } from './SettingsHeader';

export default function AdminSettings(): ReactElement {
  const groups = ADMIN_GROUPS.map(({ label, tabs }) => ({
    label,
    key: tabs[0].key,
    innerKeys: tabs.map(({ key }) => key),
    content: (
      <PageTabs
        isInner
        tabs={tabs.map(({ page: Page, ...tab }) => ({
          ...tab,
          content: (
            <Suspense fallback={<RowsSkeleton />}>
              <Page />
            </Suspense>
          ),
        }))}
      />
    ),
  }));
  return (
    <>
      <SettingsHeader title={t('Admin settings')} summary={t('These apply to everyone who uses the portal.')} />
      <PageTabs tabs={groups} />
    </>
  );
}

import { Suspense, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { PageHeader } from '../../ui/PageHeader';
import { PageTabs } from '../../ui/PageTabs';
import { RowsSkeleton } from '../../ui/Skeletons';
import { ADMIN_TABS } from './adminTabs';

export default function AdminSettings(): ReactElement {
  return (
    <>
      <PageHeader title={t('Admin settings')} summary={t('These apply to everyone who uses the portal.')} />
      <PageTabs
        tabs={ADMIN_TABS.map(({ key, label, page: Page }) => ({
          key,
          label,
          content: (
            <Suspense fallback={<RowsSkeleton />}>
              <Page />
            </Suspense>
          ),
        }))}
      />
    </>
  );
}

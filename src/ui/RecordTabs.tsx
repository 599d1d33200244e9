import { createContext, Suspense, useContext, type ReactElement, type ReactNode } from 'react';
import type { ItemOf, ListName } from '@contract/api';
import { t } from '@contract/i18n';
import { useSession } from '../state/session';
import { PageTabs, type PageTab } from './PageTabs';
import { useHistoryTab } from './history/offer';
import type { TabScreen } from './screens';
import { RowsSkeleton } from './Skeletons';

export const DeclaredTabs = createContext<TabScreen[]>([]);

interface RecordTabsProps<Page extends ListName> {
  of: Page;
  record: Pick<ItemOf<Page>, 'id' & keyof ItemOf<Page>>;
  /** Give `false` for one that this reader does not get. */
  own?: ((PageTab & { order?: number }) | false)[];
}

/** For a page that has no tabs of its own. Its content becomes the first, when there is any other. */
export function WithTabs<Page extends ListName>({
  children,
  ...props
}: Omit<RecordTabsProps<Page>, 'own'> & { children: ReactNode }): ReactElement {
  return <RecordTabs {...props} own={[{ key: 'details', label: t('Details'), content: children }]} />;
}

/** A page's own tabs, those that other nouns declare for it, and its history. */
export function RecordTabs<Page extends ListName>({ of, record, own = [] }: RecordTabsProps<Page>): ReactElement {
  const { user } = useSession();
  const history = useHistoryTab(of, (record as unknown as { id: string }).id);
  const declared = (useContext(DeclaredTabs) as TabScreen<typeof record>[])
    .filter((tab) => tab.on === of && tab.isShown?.(record, user) !== false)
    .map(({ content: Content, ...tab }) => ({
      ...tab,
      count: tab.count?.(record),
      content: (
        <Suspense fallback={<RowsSkeleton />}>
          <Content record={record} />
        </Suspense>
      ),
    }));
  const tabs = [...own.filter((tab) => tab !== false), ...declared];
  return <PageTabs tabs={[...tabs.toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0)), history]} />;
}

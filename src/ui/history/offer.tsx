import { Button, Dialog, DialogActions, type ButtonProps } from '@mui/material';
import { lazy, Suspense, useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { useRead } from '../../dataProvider/hooks';
import { pathOf } from '../../dataProvider/paths';
import { useSession } from '../../state/session';
import { QUIET } from '../MoreActions';
import type { PageTab } from '../PageTabs';
import { RowsSkeleton } from '../Skeletons';
import { useIsAtLeast } from '../useIsAtLeast';

const History = lazy(() => import('./History'));

/** The History tab, for a reader who may read it. */
export function useHistoryTab(resource: string, id: string): PageTab | false {
  const enabled = useSession().user.accountType === 'staff';
  const isReader = useRead('GET /changes/resources', { enabled }).data?.resources.includes(pathOf(resource)) ?? false;
  const content = (
    <Suspense fallback={<RowsSkeleton />}>
      <History recordId={id} />
    </Suspense>
  );
  return isReader && { key: 'history', label: t('History'), content };
}

/** For a record that has no page of its own. */
export function HistoryButton({
  resource,
  id,
  button = QUIET,
}: {
  resource: string;
  id: string;
  button?: ButtonProps;
}): ReactElement | null {
  const [isOpen, setIsOpen] = useState(false);
  const [tab, isWide] = [useHistoryTab(resource, id), useIsAtLeast('sm')];
  if (!tab) return null;
  return (
    <span onClick={(event) => event.stopPropagation()}>
      <Button variant="outlined" {...button} onClick={() => setIsOpen(true)}>
        {t('History')}
      </Button>
      <Dialog
        open={isOpen}
        onClose={() => setIsOpen(false)}
        fullScreen={!isWide}
        scroll="body"
        slotProps={{ paper: { 'aria-label': t('History'), sx: { maxWidth: { sm: 760 } } } }}
      >
        {tab.content}
        <DialogActions>
          <Button onClick={() => setIsOpen(false)}>{t('Close')}</Button>
        </DialogActions>
      </Dialog>
    </span>
  );
}

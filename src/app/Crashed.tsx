import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { EmptyState } from '../ui/EmptyState';

export function Crashed(): ReactElement {
  return (
    <EmptyState
      isPage
      title={t('This page could not be shown')}
      text={t('The portal may have been updated, or the connection lost. Text that you were typing is kept.')}
    >
      <Button variant="contained" onClick={() => location.reload()}>
        {t('Reload')}
      </Button>
    </EmptyState>
  );
}

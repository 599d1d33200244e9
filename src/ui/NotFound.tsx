import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { t } from '@contract/i18n';
import { EmptyState } from './EmptyState';

const homeButton = (
  <Button component={Link} to="/app" variant="contained">
    {t('Go to the home page')}
  </Button>
);

export function NotFound(): ReactElement {
  return (
    <EmptyState
      isPage
      title={t('Page not found')}
      text={t('There is nothing at this address, or it is not shared with you.')}
    >
      {homeButton}
    </EmptyState>
  );
}

export function NotAllowed(): ReactElement {
  return (
    <EmptyState isPage title={t('Not open to your role')} text={t('Ask your administrator if you need this page.')}>
      {homeButton}
    </EmptyState>
  );
}

import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { EmptyState } from '../ui/EmptyState';

export function Crashed(): ReactElement {
  return (
    <EmptyState
      isPage
      title="This page could not be shown"
      text="The portal may have been updated, or the connection lost. Text that you were typing is kept."
    >
      <Button variant="contained" onClick={() => location.reload()}>
        Reload
      </Button>
    </EmptyState>
  );
}

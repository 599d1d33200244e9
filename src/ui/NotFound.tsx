import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { EmptyState } from './EmptyState';

const homeButton = (
  <Button component={Link} to="/app" variant="contained">
    Go to the home page
  </Button>
);

export function NotFound(): ReactElement {
  return (
    <EmptyState isPage title="Page not found" text="There is nothing at this address, or it is not shared with you.">
      {homeButton}
    </EmptyState>
  );
}

export function NotAllowed(): ReactElement {
  return (
    <EmptyState isPage title="Not open to your role" text="Ask your administrator if you need this page.">
      {homeButton}
    </EmptyState>
  );
}

import { Box, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTitle } from './useTitle';

export interface EmptyStateProps {
  title: string;
  /** What this place is for, or what to do. */
  text?: string;
  /** Set when it is all that the page shows. */
  isPage?: boolean;
  children?: ReactNode;
}

export function EmptyState({ title, text, isPage = false, children }: EmptyStateProps): ReactElement {
  useTitle(isPage ? title : undefined);
  return (
    <Box sx={{ textAlign: 'center', px: 3, py: isPage ? 12 : 5, mx: 'auto', alignSelf: 'center', maxWidth: 480 }}>
      <Typography variant={isPage ? 'h1' : 'h2'} component={isPage ? 'h1' : 'p'}>
        {title}
      </Typography>
      {text && (
        <Typography color="textSecondary" sx={{ mt: 1 }}>
          {text}
        </Typography>
      )}
      {children && <Box sx={{ mt: 2.5 }}>{children}</Box>}
    </Box>
  );
}

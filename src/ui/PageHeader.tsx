import { Box, Breadcrumbs, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTitle } from './useTitle';

export interface PageHeaderProps {
  title: string;
  /** Links to what this page belongs to, outermost first. */
  trail?: ReactNode[];
  status?: ReactNode;
  summary?: ReactNode;
  /** The main button goes last. */
  actions?: ReactNode;
}

export function PageHeader({ title, trail, status, summary, actions }: PageHeaderProps): ReactElement {
  useTitle(title);
  const row = { display: 'flex', flexWrap: 'wrap', alignItems: 'center' };
  return (
    <Box sx={{ ...row, justifyContent: 'space-between', gap: 2, mb: 3 }}>
      <Box sx={{ minWidth: 0, flex: '1 1 280px' }}>
        {trail && (
          <Breadcrumbs sx={{ mb: 0.5 }}>
            {trail.map((step, index) => step && <span key={index}>{step}</span>)}
          </Breadcrumbs>
        )}
        <Box sx={{ ...row, columnGap: 1.5, rowGap: 0.5 }}>
          <Typography variant="h1" sx={{ overflowWrap: 'anywhere' }}>
            {title}
          </Typography>
          {status}
        </Box>
        {summary && (
          <Typography color="textSecondary" sx={{ mt: 0.5 }}>
            {summary}
          </Typography>
        )}
      </Box>
      <Box sx={{ ...row, gap: 1, '&:empty': { display: 'none' } }}>{actions}</Box>
    </Box>
  );
}

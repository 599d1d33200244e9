import { Box, Card, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';

interface SectionProps {
  title: string;
  actions?: ReactNode;
  /** For a table, which runs to the card's edges. */
  flush?: boolean;
  children: ReactNode;
}

/** A titled card. */
export function Section({ title, actions, flush = false, children }: SectionProps): ReactElement {
  return (
    <Card component="section" aria-label={title}>
      <Box
        sx={{
          display: 'flex',
          flexWrap: 'wrap',
          alignItems: 'center',
          gap: 1,
          px: 2,
          py: 1,
          minHeight: 56,
          borderBottom: 1,
          borderColor: 'divider',
        }}
      >
        <Typography variant="h2" sx={{ mr: 'auto', minWidth: 0 }}>
          {title}
        </Typography>
        <Box
          sx={{
            display: 'flex',
            flexWrap: 'wrap',
            alignItems: 'center',
            gap: 1,
            minWidth: 0,
            '&:empty': { display: 'none' },
          }}
        >
          {actions}
        </Box>
      </Box>
      <Box sx={{ p: flush ? 0 : 2 }}>{children}</Box>
    </Card>
  );
}

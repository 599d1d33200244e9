import { Box, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';

/** A titled group of labels and values. Empty values are left out, and so is a group without any. */
export function Facts({ title, facts }: { title?: string; facts: Record<string, ReactNode> }): ReactElement | null {
  const present = Object.entries(facts).filter(([, value]) => Boolean(value) || value === 0);
  if (present.length === 0) return null;
  return (
    <div>
      {title && (
        <Typography variant="h3" component="h2" sx={{ mb: 1.25, pb: 1, borderBottom: 1, borderColor: 'divider' }}>
          {title}
        </Typography>
      )}
      <Box component="dl" sx={{ m: 0, display: 'grid', rowGap: 1 }}>
        {present.map(([label, value]) => (
          <Box key={label} sx={{ display: 'flex', flexWrap: 'wrap', columnGap: 1.5 }}>
            <Typography component="dt" color="textSecondary" sx={{ minWidth: 104 }}>
              {label}
            </Typography>
            <Typography component="dd" sx={{ overflowWrap: 'anywhere', whiteSpace: 'pre-line' }}>
              {value}
            </Typography>
          </Box>
        ))}
      </Box>
    </div>
  );
}

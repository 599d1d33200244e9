import { Box, Card, CardActionArea, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { formatNumber } from '@contract/numbers';

export interface Tile {
  label: string;
  count: number;
  to: string;
  /** Anything above zero is a problem. */
  isWarning?: boolean;
}

/** Counts, each of which opens its list. */
export function Tiles({ tiles }: { tiles: Tile[] }): ReactElement {
  return (
    <Box sx={{ display: 'grid', gap: 2, gridTemplateColumns: 'repeat(auto-fit, minmax(148px, 1fr))' }}>
      {tiles.map(({ label, count, to, isWarning }) => (
        <Card key={label}>
          <CardActionArea component={Link} to={to} sx={{ p: 2, height: '100%' }}>
            <Typography
              color={isWarning && count > 0 ? 'error' : 'textPrimary'}
              sx={{ fontSize: 28, lineHeight: '36px', fontWeight: 600 }}
            >
              {formatNumber(count)}
            </Typography>
            <Typography color="textSecondary">{label}</Typography>
          </CardActionArea>
        </Card>
      ))}
    </Box>
  );
}

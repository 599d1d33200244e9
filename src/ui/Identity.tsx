import { Avatar, Box, Link, Typography } from '@mui/material';
import { useAtomValue } from 'jotai';
import type { ReactElement, ReactNode } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { imageCacheAtom } from '../state/shell';

export function Initials({
  name,
  isPerson = false,
  pictureUrl,
}: {
  name: string;
  isPerson?: boolean;
  pictureUrl?: string | null;
}): ReactElement {
  const imageCache = useAtomValue(imageCacheAtom);
  const letters = (name.match(/(?<![\p{L}\p{N}])[\p{L}\p{N}]/gu) ?? []).slice(0, 2).join('').toUpperCase();
  return (
    <Avatar
      aria-hidden
      alt=""
      src={pictureUrl ? `${pictureUrl}?v=${imageCache}` : undefined}
      variant={isPerson ? 'circular' : 'rounded'}
      sx={{
        width: 32,
        height: 32,
        typography: 'caption',
        fontWeight: 650,
        bgcolor: 'action.selected',
        color: 'text.primary',
      }}
    >
      {letters}
    </Avatar>
  );
}

interface IdentityProps {
  name: string;
  to?: string;
  /** A muted second line. Empty parts are left out. */
  details?: (string | false | null | undefined)[];
  lead?: ReactNode;
}

/** The first cell of a row. */
export function Identity({ name, to, details = [], lead }: IdentityProps): ReactElement {
  return (
    <Box sx={{ display: 'flex', alignItems: 'center', gap: 1.5, overflowWrap: 'anywhere', minWidth: 100 }}>
      {lead && <Box sx={{ display: { xs: 'none', sm: 'flex' } }}>{lead}</Box>}
      <div>
        {to ? (
          <Link
            component={RouterLink}
            to={to}
            color="inherit"
            sx={{ fontWeight: 600 }}
            onClick={(event) => event.stopPropagation()}
          >
            {name}
          </Link>
        ) : (
          <Typography sx={{ fontWeight: 600 }}>{name}</Typography>
        )}
        <Typography variant="caption" component="div" color="textSecondary">
          {details.filter(Boolean).join(' · ')}
        </Typography>
      </div>
    </Box>
  );
}

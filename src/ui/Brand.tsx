import { Box, Typography } from '@mui/material';
import { useAtomValue } from 'jotai';
import type { ReactElement } from 'react';
import { brandingAtom, imageCacheAtom } from '../state/shell';

export function Brand({ markOnly = false }: { markOnly?: boolean }): ReactElement {
  const branding = useAtomValue(brandingAtom);
  const imageCache = useAtomValue(imageCacheAtom);
  const mark = { width: 32, height: 32, flex: 'none' };
  return (
    <Box sx={{ display: 'flex', alignItems: 'center', gap: 1.25, minWidth: 0 }}>
      {branding?.logoUrl ? (
        <Box
          component="img"
          alt=""
          src={`${branding.logoUrl}?v=${imageCache}`}
          sx={{ ...mark, objectFit: 'contain' }}
        />
      ) : (
        <Box
          component="svg"
          aria-hidden
          viewBox="0 0 32 32"
          sx={{ ...mark, borderRadius: 1, bgcolor: 'primary.main', color: 'primary.contrastText' }}
        >
          <path d="M8 25V15a8 8 0 0 1 16 0v10h-5v-9a3 3 0 0 0-6 0v9z" fill="currentColor" />
        </Box>
      )}
      {!markOnly && (
        <Typography sx={{ fontWeight: 650, lineHeight: 1.2, minWidth: 0 }}>{branding?.displayName}</Typography>
      )}
    </Box>
  );
}

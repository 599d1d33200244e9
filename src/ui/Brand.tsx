import { Box, Typography } from '@mui/material';
import { useAtomValue } from 'jotai';
import { useState, type ReactElement } from 'react';
import { brandingAtom, imageCacheAtom } from '../state/shell';

/** Wider than this, a logo is no longer legible in a square. */
const WIDEST_MARK = 2;

interface BrandProps {
  markOnly?: boolean;
  /** There is room for a square and no more. */
  isSquare?: boolean;
}

export function Brand({ markOnly = false, isSquare = false }: BrandProps): ReactElement {
  const branding = useAtomValue(brandingAtom);
  const imageCache = useAtomValue(imageCacheAtom);
  const [wideLogo, setWideLogo] = useState<string>();
  const logo = branding?.logoUrl && `${branding.logoUrl}?v=${imageCache}`;
  const isWide = wideLogo !== undefined && logo === wideLogo;
  const mark = { width: 32, height: 32, flex: 'none' };
  return (
    <Box
      sx={{
        display: 'flex',
        flexWrap: isWide ? 'wrap' : 'nowrap',
        alignItems: 'center',
        gap: '4px 10px',
        minWidth: 0,
        py: isWide ? 1 : 0,
      }}
    >
      {logo && !(isWide && isSquare) ? (
        <Box
          component="img"
          alt=""
          src={logo}
          onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) =>
            naturalWidth > WIDEST_MARK * naturalHeight && setWideLogo(logo)
          }
          sx={{ ...mark, ...(!isSquare && { width: 'auto', maxWidth: 200 }), objectFit: 'contain' }}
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

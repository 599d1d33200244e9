import { Stack, type ButtonProps } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { t } from '@contract/i18n';

export const QUIET: ButtonProps = { variant: 'text', size: 'small' };

/** The rarer actions on a record, at the foot of its aside. Give their buttons `QUIET`. */
export function MoreActions({ children }: { children: ReactNode }): ReactElement {
  return (
    <Stack
      role="group"
      aria-label={t('More actions')}
      sx={{
        alignItems: 'flex-start',
        pt: 1,
        '& .MuiButton-root': { minWidth: 0 },
        borderTop: 1,
        borderColor: 'divider',
        '&:empty': { display: 'none' },
      }}
    >
      {children}
    </Stack>
  );
}

import { Alert, Box, Chip, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Reference } from '@contract/schemas/common';

export const notBeforeStart = (endsOn: string | null, { startsOn }: { startsOn?: string }): string | undefined =>
  endsOn && startsOn && endsOn < startsOn ? t('The last day cannot be before the first.') : undefined;

export function WarningList({ warnings = [] }: { warnings?: string[] }): ReactElement[] {
  return warnings.map((warning, index) => (
    <Alert key={index} severity="warning">
      {warning}
    </Alert>
  ));
}

export function FreeEngineers({ free, onPick }: { free: Reference[]; onPick: (id: string) => void }): ReactElement {
  return (
    <Box
      role="group"
      aria-label={t('Free on these days')}
      sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1, py: 1 }}
    >
      <Typography color="textSecondary">
        {free.length > 0 ? t('Free on these days:') : t('Nobody else is free on all of these days.')}
      </Typography>
      {free.map(({ id, name }) => (
        <Chip key={id} label={name} variant="outlined" color="primary" onClick={() => onPick(id)} />
      ))}
    </Box>
  );
}

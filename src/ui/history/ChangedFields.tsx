import { Box, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Change, DescribedField } from '@contract/schemas/changes';
import { WordDiff } from '../WordDiff';

function valuesOf({ kind, from, to }: DescribedField, effect: Change['effect']): ReactNode {
  if (kind === 'secret') return effect === 'created' ? t('Set') : t('Changed');
  if (kind === 'long') return <WordDiff before={from} after={to} />;
  const shown = (value: string): ReactNode =>
    value === '' ? <em>{t('empty')}</em> : kind === 'instant' ? formatInstant(value) : value;
  if (effect !== 'changed') return shown(from || to);
  return (
    <>
      <Box component="span" sx={{ color: 'text.secondary' }}>
        {shown(from)}
      </Box>{' '}
      <span role="img" aria-label={t('changed to')}>
        →
      </span>{' '}
      {shown(to)}
    </>
  );
}

export function ChangedFields({ change: { described, effect } }: { change: Change }): ReactElement {
  return (
    <Box component="dl" sx={{ m: 0, mt: 0.5, display: 'grid', rowGap: 0.5, '&:empty': { display: 'none' } }}>
      {described.map((field) => (
        <Box key={field.name} sx={{ display: 'flex', flexWrap: 'wrap', columnGap: 1.5 }}>
          <Typography component="dt" variant="body2" color="textSecondary" sx={{ minWidth: 120 }}>
            {field.label}
          </Typography>
          <Typography component="dd" variant="body2" sx={{ flex: '1 1 160px', minWidth: 0, overflowWrap: 'anywhere' }}>
            {valuesOf(field, effect)}
          </Typography>
        </Box>
      ))}
    </Box>
  );
}

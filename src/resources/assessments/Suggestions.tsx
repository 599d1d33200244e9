import { Box, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useFormContext } from 'react-hook-form';
import { t } from '@contract/i18n';
import { listOf } from '@contract/text';
import { useRead } from '../../dataProvider/hooks';
import { datesOf } from '../../ui/format';

/** The earliest engineers and dates that fit, each of which fills in the form. */
export function Suggestions({ assessmentId }: { assessmentId: string }): ReactElement | null {
  const { setValue } = useFormContext();
  const { data } = useRead('GET /assessments/:id/suggestions', { id: assessmentId });
  if (!data) return null;
  const { days, isSold, suggestions } = data;
  return (
    <Box role="group" aria-label={t('Suggestions')} sx={{ display: 'grid', gap: 1, pb: 2 }}>
      <Typography>
        <strong>
          {isSold
            ? t('{days, plural, one {# day} other {# days}} sold.', { days })
            : t('Unbilled, so {days, plural, one {# day} other {# days}} are assumed.', { days })}
        </strong>{' '}
        {suggestions.length > 0
          ? t('The earliest that fit:')
          : t('Nobody with the skills has that many free days in a row within a year.')}
      </Typography>
      {suggestions.map(({ engineers, holidays, isHeld, startsOn, endsOn, endsAtNoon }, index) => (
        <Button
          key={index}
          variant="outlined"
          sx={{ display: 'block', textAlign: 'left', whiteSpace: 'normal' }}
          onClick={() => {
            for (const [name, value] of Object.entries({
              startsOn,
              endsOn,
              endsAtNoon,
              engineerIds: engineers.map(({ id }) => id),
            }))
              setValue(name, value, { shouldDirty: true, shouldValidate: true });
          }}
        >
          {listOf(engineers.map(({ name }) => name))}
          <Typography variant="caption" component="span" color="textSecondary" sx={{ display: 'block' }}>
            {[
              datesOf({ startsOn, endsOn }),
              endsAtNoon && t('until noon'),
              holidays.length > 0 && t('across {holidays}', { holidays: listOf(holidays) }),
              isHeld && t('held for it'),
            ]
              .filter(Boolean)
              .join(' · ')}
          </Typography>
        </Button>
      ))}
    </Box>
  );
}

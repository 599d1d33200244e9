import GoIcon from '@mui/icons-material/ChevronRight';
import { Box, ButtonBase, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { t } from '@contract/i18n';
import { formatNumber } from '@contract/numbers';
import type { Dashboard } from '@contract/schemas/insights';
import { listLink } from '../../ui/lists/listLink';
import { Section } from '../../ui/Section';

type Figure = Dashboard['figures'][number];

const MOST_TASKS = 5;
const ROW = {
  display: 'flex',
  justifyContent: 'start',
  gap: 1.5,
  px: 2,
  '&:hover': { bgcolor: 'action.hover' },
  '&.Mui-focusVisible': { outlineOffset: -2 },
};

const inkOf = ({ isWarning, count }: Figure): string => (isWarning && count > 0 ? 'error' : 'textPrimary');

function Task({ figure }: { figure: Figure }): ReactElement {
  return (
    <ButtonBase
      component={Link}
      to={listLink(figure.resource, figure.filter)}
      sx={{ ...ROW, py: 1.5, '& + &': { borderTop: 1, borderColor: 'divider' } }}
    >
      <Typography color={inkOf(figure)} sx={{ minWidth: 36, fontSize: 24, fontWeight: 600, textAlign: 'center' }}>
        {formatNumber(figure.count)}
      </Typography>
      <Box sx={{ flex: 1, minWidth: 0 }}>
        <Typography sx={{ fontWeight: 600 }}>{figure.label}</Typography>
        <Typography color="textSecondary">{figure.task}</Typography>
      </Box>
      <GoIcon color="action" />
    </ButtonBase>
  );
}

function Count({ figure }: { figure: Figure }): ReactElement {
  return (
    <ButtonBase component={Link} to={listLink(figure.resource, figure.filter)} sx={{ ...ROW, py: 0.75 }}>
      <Typography color={inkOf(figure)} sx={{ minWidth: 28, fontWeight: 600, textAlign: 'right' }}>
        {formatNumber(figure.count)}
      </Typography>
      <Typography color="textSecondary">{figure.label}</Typography>
    </ButtonBase>
  );
}

/** The few figures that call for something to be done, and the others in small beside them. */
export function Today({ figures }: Pick<Dashboard, 'figures'>): ReactElement {
  const tasks = figures
    .filter(({ task, count }) => task && count > 0)
    .toSorted((a, b) => Number(b.isWarning) - Number(a.isWarning))
    .slice(0, MOST_TASKS);
  const others = figures.filter((figure) => !tasks.includes(figure));
  const hasBoth = tasks.length > 0 && others.length > 0;
  return (
    <Box sx={{ display: 'grid', gap: 3, gridTemplateColumns: { xs: '1fr', md: hasBoth ? '2fr 1fr' : '1fr' } }}>
      {tasks.length > 0 && (
        <Section title={t('Needs you today')} flush>
          {tasks.map((figure) => (
            <Task key={figure.label} figure={figure} />
          ))}
        </Section>
      )}
      {others.length > 0 && (
        <Section title={t('At a glance')} flush>
          <Box sx={{ py: 1, display: 'grid', gridTemplateColumns: 'repeat(auto-fill, minmax(240px, 1fr))' }}>
            {others.map((figure) => (
              <Count key={figure.label} figure={figure} />
            ))}
          </Box>
        </Section>
      )}
    </Box>
  );
}

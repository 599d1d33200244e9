import EarlierIcon from '@mui/icons-material/ChevronLeftOutlined';
import LaterIcon from '@mui/icons-material/ChevronRightOutlined';
import { Alert, Box, IconButton, Stack, ToggleButton, ToggleButtonGroup, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import { addMonths } from '@contract/dates';
import { t } from '@contract/i18n';
import { useRead } from '../../dataProvider/hooks';
import { useActsAs, useSession } from '../../state/session';
import { monthLabel } from '../../ui/charts/ChartCard';
import { EmptyState } from '../../ui/EmptyState';
import { PageHeader } from '../../ui/PageHeader';
import { PageTabs } from '../../ui/PageTabs';
import { RowsSkeleton } from '../../ui/Skeletons';
import { CostRates } from './CostRates';
import { Figures } from './Figures';

function Period(): ReactElement {
  const [query, setQuery] = useSearchParams();
  const { today } = useSession().firm;
  const wanted = query.get('month') ?? '';
  const month = /^\d{4}-(0[1-9]|1[0-2])$/.test(wanted) ? wanted : today.slice(0, 7);
  const period = { month, span: query.get('span') === 'year' ? 'year' : 'month' } as const;
  const { data, error } = useRead('GET /month', { query: period });
  const step = (months: number): void => setQuery({ ...period, month: addMonths(`${month}-01`, months).slice(0, 7) });
  return (
    <>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
        <IconButton aria-label={t('A month earlier')} onClick={() => step(-1)}>
          <EarlierIcon />
        </IconButton>
        <Typography variant="h2">
          {period.span === 'year' && `${t('To::date')} `}
          {monthLabel(`${month}-01`)}
        </Typography>
        <IconButton aria-label={t('A month later')} onClick={() => step(1)} sx={{ mr: 'auto' }}>
          <LaterIcon />
        </IconButton>
        <ToggleButtonGroup
          exclusive
          size="small"
          aria-label={t('Period')}
          value={period.span}
          onChange={(_event, span: string | null) => span && setQuery({ month, span })}
        >
          <ToggleButton value="month">{t('Month')}</ToggleButton>
          <ToggleButton value="year">{t('Year')}</ToggleButton>
        </ToggleButtonGroup>
      </Box>
      {data ? (
        <Figures figures={data.figures} period={period} />
      ) : error ? (
        <Alert severity="error">{error.message}</Alert>
      ) : (
        <RowsSkeleton />
      )}
    </>
  );
}

export default function Month(): ReactElement {
  const isAdmin = useActsAs()('admin');
  if (!useSession().user.seesCosts)
    return (
      <EmptyState
        isPage
        title={t('The month')}
        text={t('Costs and margins are for admins, and those whom they name.')}
      />
    );
  const tabs = [
    { key: 'figures', label: t('Figures'), content: <Period /> },
    { key: 'rates', label: t('Cost rates'), content: <CostRates /> },
  ];
  return (
    <>
      <PageHeader
        title={t('The month')}
        summary={t('Before tax. A round’s price and its cost count when its report is delivered.')}
      />
      {isAdmin ? (
        <PageTabs tabs={tabs} />
      ) : (
        <Stack spacing={3}>
          <Period />
        </Stack>
      )}
    </>
  );
}

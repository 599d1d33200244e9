import { Alert, Card, Stack, TextField, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import { addDays, instantIn, reader } from '@contract/dates';
import { t } from '@contract/i18n';
import { messageOf } from '../../../dataProvider/failure';
import { useRead } from '../../../dataProvider/hooks';
import { EmptyState } from '../../../ui/EmptyState';
import { PageHeader } from '../../../ui/PageHeader';
import { RowsSkeleton } from '../../../ui/Skeletons';
import { InsightCharts } from './InsightCharts';

/** The last moment of the reader's day, in seconds. A date that is still being typed has none. */
function endOf(date: string): number | undefined {
  if (!/^2[01]\d\d-/.test(date) || Number.isNaN(Date.parse(`${date}T00:00:00Z`))) return undefined;
  const timeZone = reader.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  return (Date.parse(instantIn(timeZone, addDays(date, 1), 0)) - 1) / 1000;
}

/** Of one project, one customer, or with neither all that the reader sees. */
export function InsightsPanel(within: { projectId?: string; customerId?: string }): ReactElement {
  const { projectId, customerId } = within;
  const [query, setQuery] = useSearchParams();
  const date = query.get('on') ?? '';
  const ts = endOf(date);
  const read = projectId ? 'GET /projects/:id/insights' : customerId ? 'GET /customers/:id/insights' : 'GET /insights';
  const address = { id: projectId ?? customerId, query: { ts } };
  const { data, error } = useRead(read, address);
  return (
    <Stack spacing={3}>
      <Stack direction="row" spacing={2} sx={{ alignItems: 'center', justifyContent: 'space-between' }}>
        <Typography color="textSecondary">
          {ts ? t('Published findings, as they stood on that day.') : t('Published findings, as they stand now.')}
        </Typography>
        <TextField
          type="date"
          label={t('As of')}
          defaultValue={date}
          onChange={({ target }) => setQuery({ ...Object.fromEntries(query), on: target.value }, { replace: true })}
          slotProps={{ inputLabel: { shrink: true } }}
          sx={{ width: 170, flex: 'none' }}
        />
      </Stack>
      {!data && (error ? <Alert severity="error">{messageOf(error)}</Alert> : <RowsSkeleton />)}
      {data &&
        (data.insights.published > 0 ? (
          <InsightCharts insights={data.insights} within={within} />
        ) : (
          <Card>
            <EmptyState
              title={t('Nothing to chart')}
              text={t('Charts start with the first published finding that you can see.')}
            />
          </Card>
        ))}
    </Stack>
  );
}

export default function InsightsPage(): ReactElement {
  return (
    <>
      <PageHeader title={t('Insights')} summary={t('Across all projects whose results you see')} />
      <InsightsPanel />
    </>
  );
}

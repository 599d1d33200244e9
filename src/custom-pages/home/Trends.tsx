import { useTheme } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { RESULT_READERS } from '@contract/lifecycles/findings';
import type { Dashboard } from '@contract/schemas/insights';
import { useRead } from '../../dataProvider/hooks';
import { InsightCharts } from '../../resources/findings/insights/InsightCharts';
import { useActsAs } from '../../state/session';
import { CardGrid, ChartCard, monthLabel } from '../../ui/charts/ChartCard';

export function Trends({ dashboard: { load, sales } }: { dashboard: Dashboard }): ReactElement {
  const { palette } = useTheme();
  const insights = useRead('GET /insights', { enabled: useActsAs()(...RESULT_READERS) }).data?.insights;
  return (
    <CardGrid>
      {load && (
        <ChartCard
          title={t('Load in the next four weeks')}
          by={t('Engineer')}
          empty={t('No engineer has joined yet.')}
          isHorizontal
          columns={[{ label: t('Days booked') }, { label: t('Days free'), isTableOnly: true }]}
          rows={load.map(({ name, booked, available }) => ({
            label: name,
            cells: [{ value: booked, to: '/app/workflows/calendar' }, { value: available - booked }],
          }))}
        />
      )}
      {sales && (
        <ChartCard
          title={t('Quotes by month sent')}
          by={t('Month')}
          empty={t('No quote was sent in the last twelve months.')}
          columns={[
            { label: t('Sent'), color: palette.text.secondary },
            { label: t('Won'), color: palette.success.main },
          ]}
          rows={sales.map(({ month, sent, won }) => ({
            label: monthLabel(month),
            cells: [{ value: sent }, { value: won }],
          }))}
        />
      )}
      {insights && insights.published > 0 && <InsightCharts insights={insights} within={{}} isBrief />}
    </CardGrid>
  );
}

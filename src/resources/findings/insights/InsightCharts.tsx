import { useTheme } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Figure, Insights } from '@contract/schemas/insights';
import { SEVERITIES, SEVERITY_COLORS, SEVERITY_LABELS } from '@contract/severity';
import { CardGrid, ChartCard, monthLabel } from '../../../ui/charts/ChartCard';
import { Tiles } from '../../../ui/charts/Tiles';
import { listLink } from '../../../ui/lists/listLink';

interface InsightChartsProps {
  insights: Insights;
  /** The filter on findings that these insights cover. */
  within: object;
  /** Only what a home page needs. */
  isBrief?: boolean;
}

export function InsightCharts({ insights, within, isBrief }: InsightChartsProps): ReactElement {
  const { ts, open, months, timeToFix, deadlines } = insights;
  const { palette } = useTheme();
  const inks = SEVERITY_COLORS[palette.mode];
  const behind = (figure: Partial<Figure>): string =>
    listLink('findings', { ...within, figure: JSON.stringify({ ts, ...figure }) });
  const cell = (value: number, figure: Partial<Figure>): { value: number; to: string } => ({
    value,
    to: behind(figure),
  });

  const overTime = (
    <ChartCard
      title={t('Opened and fixed')}
      by={t('Month')}
      empty={t('No finding was open in these twelve months.')}
      columns={[
        { label: t('Opened'), color: palette.text.secondary },
        { label: t('Fixed'), color: palette.success.main },
        { label: t('Open at end'), isTableOnly: true },
      ]}
      rows={months.map(({ month, from, until, ...counts }) => ({
        label: monthLabel(month),
        cells: [
          cell(counts.opened, { state: 'published', from, until }),
          cell(counts.fixed, { state: 'fixed', from, until }),
          cell(counts.open, { state: 'open', ts: until }),
        ],
      }))}
    />
  );
  if (isBrief) return overTime;
  return (
    <>
      <Tiles
        tiles={[
          { label: t('Open::state'), count: open.total, to: behind({ state: 'open' }) },
          { label: t('Overdue'), count: deadlines.overdue, to: behind({ state: 'overdue' }), isWarning: true },
          ...(insights.extended > 0
            ? [{ label: t('Deadline extended'), count: insights.extended, to: behind({ state: 'extended' }) }]
            : []),
          { label: t('Risk accepted'), count: insights.accepted, to: behind({ state: 'accepted' }) },
          { label: t('Fixed'), count: insights.fixed, to: behind({ state: 'fixed' }) },
        ]}
      />
      {overTime}
      <CardGrid>
        <ChartCard
          title={t('Open by severity')}
          by={t('Severity')}
          empty={t('Nothing is open.')}
          isHorizontal
          columns={[{ label: t('Open::state') }]}
          rows={SEVERITIES.map((severity) => ({
            label: SEVERITY_LABELS[severity],
            color: inks[severity].ink,
            cells: [cell(open.bySeverity[severity], { state: 'open', severity })],
          }))}
        />
        <ChartCard
          title={t('Open by category')}
          by={t('Category')}
          empty={t('Nothing is open.')}
          isHorizontal
          columns={[{ label: t('Open::state') }]}
          rows={open.byCategory.map(({ category, count }) => ({
            label: category || t('No category'),
            cells: [cell(count, { state: 'open', category })],
          }))}
        />
        <ChartCard
          title={t('Time to fix')}
          by={t('Severity')}
          empty={t('Nothing has been fixed yet.')}
          isHorizontal
          columns={[{ label: t('Median days') }, { label: t('Fixed'), isTableOnly: true }]}
          rows={timeToFix.map(({ severity, medianDays, fixed }) => ({
            label: SEVERITY_LABELS[severity],
            color: inks[severity].ink,
            cells: [medianDays, fixed].map((value) => cell(value, { state: 'fixed', severity })),
          }))}
        />
        <ChartCard
          title={t('Deadlines')}
          by={t('Outcome')}
          empty={t('No deadline has been met or missed yet.')}
          isHorizontal
          columns={[{ label: t('Findings') }]}
          rows={[
            {
              label: t('Fixed in time'),
              color: palette.success.main,
              cells: [cell(deadlines.met, { state: 'fixed-in-time' })],
            },
            {
              label: t('Fixed late'),
              color: palette.warning.main,
              cells: [cell(deadlines.missed, { state: 'fixed-late' })],
            },
            {
              label: t('Open and overdue'),
              color: palette.error.main,
              cells: [cell(deadlines.overdue, { state: 'overdue' })],
            },
          ]}
        />
      </CardGrid>
    </>
  );
}

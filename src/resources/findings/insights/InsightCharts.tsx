import { useTheme } from '@mui/material';
import type { ReactElement } from 'react';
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
      title="Opened and fixed"
      by="Month"
      empty="No finding was open in these twelve months."
      columns={[
        { label: 'Opened', color: palette.text.secondary },
        { label: 'Fixed', color: palette.success.main },
        { label: 'Open at end', isTableOnly: true },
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
          { label: 'Open', count: open.total, to: behind({ state: 'open' }) },
          { label: 'Overdue', count: deadlines.overdue, to: behind({ state: 'overdue' }), isWarning: true },
          ...(insights.extended > 0
            ? [{ label: 'Deadline extended', count: insights.extended, to: behind({ state: 'extended' }) }]
            : []),
          { label: 'Risk accepted', count: insights.accepted, to: behind({ state: 'accepted' }) },
          { label: 'Fixed', count: insights.fixed, to: behind({ state: 'fixed' }) },
        ]}
      />
      {overTime}
      <CardGrid>
        <ChartCard
          title="Open by severity"
          by="Severity"
          empty="Nothing is open."
          isHorizontal
          columns={[{ label: 'Open' }]}
          rows={SEVERITIES.map((severity) => ({
            label: SEVERITY_LABELS[severity],
            color: inks[severity].ink,
            cells: [cell(open.bySeverity[severity], { state: 'open', severity })],
          }))}
        />
        <ChartCard
          title="Open by category"
          by="Category"
          empty="Nothing is open."
          isHorizontal
          columns={[{ label: 'Open' }]}
          rows={open.byCategory.map(({ category, count }) => ({
            label: category || 'No category',
            cells: [cell(count, { state: 'open', category })],
          }))}
        />
        <ChartCard
          title="Time to fix"
          by="Severity"
          empty="Nothing has been fixed yet."
          isHorizontal
          columns={[{ label: 'Median days' }, { label: 'Fixed', isTableOnly: true }]}
          rows={timeToFix.map(({ severity, medianDays, fixed }) => ({
            label: SEVERITY_LABELS[severity],
            color: inks[severity].ink,
            cells: [medianDays, fixed].map((value) => cell(value, { state: 'fixed', severity })),
          }))}
        />
        <ChartCard
          title="Deadlines"
          by="Outcome"
          empty="No deadline has been met or missed yet."
          isHorizontal
          columns={[{ label: 'Findings' }]}
          rows={[
            {
              label: 'Fixed in time',
              color: palette.success.main,
              cells: [cell(deadlines.met, { state: 'fixed-in-time' })],
            },
            {
              label: 'Fixed late',
              color: palette.warning.main,
              cells: [cell(deadlines.missed, { state: 'fixed-late' })],
            },
            {
              label: 'Open and overdue',
              color: palette.error.main,
              cells: [cell(deadlines.overdue, { state: 'overdue' })],
            },
          ]}
        />
      </CardGrid>
    </>
  );
}

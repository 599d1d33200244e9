import { useTheme } from '@mui/material';
import { BarChart } from '@mui/x-charts/BarChart';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import type { ChartData } from './chart-data';

export default function Bars({ columns, rows, isHorizontal, height }: ChartData & { height: number }): ReactElement {
  const navigate = useNavigate();
  const { palette } = useTheme();
  const labels = rows.map(({ label }) => label);
  const colors = rows.flatMap(({ color }) => color ?? []);
  const band = {
    scaleType: 'band' as const,
    data: labels,
    disableTicks: true,
    categoryGapRatio: 0.35,
    colorMap: colors.length > 0 ? { type: 'ordinal' as const, values: labels, colors } : undefined,
  };
  const amount = { tickMinStep: 1, disableLine: true, disableTicks: true };
  const series = columns.flatMap(({ label, color = palette.primary.main, isTableOnly }, index) =>
    isTableOnly ? [] : { id: String(index), label, color, data: rows.map(({ cells }) => cells[index]?.value ?? 0) },
  );
  return (
    <BarChart
      height={height}
      // While a window shrinks, the chart can be narrower than its labels for a moment.
      sx={{ minWidth: 240 }}
      series={series}
      layout={isHorizontal ? 'horizontal' : 'vertical'}
      xAxis={[isHorizontal ? amount : band]}
      yAxis={[isHorizontal ? { ...band, width: 'auto' } : { ...amount, width: 36 }]}
      grid={isHorizontal ? { vertical: true } : { horizontal: true }}
      margin={{ left: 0, right: 12, top: 8, bottom: 0 }}
      hideLegend={series.length === 1}
      borderRadius={3}
      disableKeyboardNavigation
      onItemClick={(_event, { seriesId, dataIndex }) => {
        const to = rows[dataIndex]?.cells[Number(seriesId)]?.to;
        if (to) void navigate(to);
      }}
    />
  );
}

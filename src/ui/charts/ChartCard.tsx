import { Box, Link, Table, TableBody, TableCell, TableHead, TableRow, Typography } from '@mui/material';
import { lazy, Suspense, type ReactElement, type ReactNode } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import type { CalendarDate } from '@contract/dates';
import { language, t } from '@contract/i18n';
import { formatNumber } from '@contract/numbers';
import { Section } from '../Section';
import type { ChartData } from './chart-data';

const Bars = lazy(() => import('./Bars'));

interface ChartCardProps extends ChartData {
  title: string;
  /** What the rows are, for the table's first heading. */
  by: string;
  /** Said in place of a chart of zeros. */
  empty: string;
}

const LONGEST_OPEN_TABLE = 6;

export const monthLabel = (month: CalendarDate): string =>
  new Date(month).toLocaleDateString(language(), { month: 'short', year: 'numeric', timeZone: 'UTC' });

function FigureTable({ title, by, columns, rows }: ChartCardProps): ReactElement {
  return (
    <Table size="small" aria-label={title} sx={{ '& td, & th': { px: 1 }, '& tbody tr:last-child > *': { border: 0 } }}>
      <TableHead>
        <TableRow>
          <TableCell>{by}</TableCell>
          {columns.map(({ label }) => (
            <TableCell key={label} align="right">
              {label}
            </TableCell>
          ))}
        </TableRow>
      </TableHead>
      <TableBody>
        {rows.map(({ label, cells }, row) => (
          <TableRow key={row}>
            <TableCell component="th" scope="row">
              {label}
            </TableCell>
            {cells.map(({ value, to }, column) => (
              <TableCell key={column} align="right">
                {to && value > 0 ? (
                  <Link component={RouterLink} to={to} sx={{ display: 'inline-block', minWidth: 24, fontWeight: 600 }}>
                    {formatNumber(value)}
                  </Link>
                ) : (
                  formatNumber(value)
                )}
              </TableCell>
            ))}
          </TableRow>
        ))}
      </TableBody>
    </Table>
  );
}

/** A bar chart and the same figures as a table, which is what a keyboard and a screen reader use. */
export function ChartCard(props: ChartCardProps): ReactElement {
  const { title, empty, rows, isHorizontal } = props;
  const height = isHorizontal ? 40 + rows.length * 28 : 220;
  if (rows.every(({ cells }) => cells.every(({ value }) => value === 0))) {
    return (
      <Section title={title}>
        <Typography color="textSecondary">{empty}</Typography>
      </Section>
    );
  }
  return (
    <Section title={title}>
      <Box aria-hidden sx={{ minHeight: height, mb: 1 }}>
        <Suspense>
          <Bars {...props} height={height} />
        </Suspense>
      </Box>
      {rows.length > LONGEST_OPEN_TABLE ? (
        <details>
          <Typography component="summary" color="primary" sx={{ cursor: 'pointer', py: 0.5 }}>
            {t('Show the figures')}
          </Typography>
          <FigureTable {...props} />
        </details>
      ) : (
        <FigureTable {...props} />
      )}
    </Section>
  );
}

/** Cards side by side, as many as fit. */
export function CardGrid({ children }: { children: ReactNode }): ReactElement {
  return (
    <Box sx={{ display: 'grid', gap: 3, gridTemplateColumns: 'repeat(auto-fit, minmax(min(100%, 400px), 1fr))' }}>
      {children}
    </Box>
  );
}

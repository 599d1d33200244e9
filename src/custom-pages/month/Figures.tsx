import { Alert, Box, Card, Stack, Table, TableBody, TableCell, TableHead, TableRow, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { t } from '@contract/i18n';
import { formatMoney, sumOf } from '@contract/money';
import type { Dimension, Earnings, Month, MonthQuery } from '@contract/schemas/month';
import { inSentence } from '@contract/text';
import { valueLabel } from '@contract/words/values';
import { monthLabel } from '../../ui/charts/ChartCard';
import { EmptyState } from '../../ui/EmptyState';
import { fromTablet } from '../../ui/lists/RecordTable';
import { Section } from '../../ui/Section';
import { Figure } from './RowsBehind';

const PARTS = ['revenue', 'cost', 'margin'] as const;
const TABLE = {
  '& td, & th': { px: 1 },
  '& th:first-of-type': { pl: { sm: 2 } },
  '& tr > :last-child': { pr: { sm: 2 } },
  '& td': { whiteSpace: 'nowrap' },
  '& tbody tr:last-child > *': { border: 0 },
};

const percent = (part: number, whole: number): string => (whole > 0 ? `${Math.round((100 * part) / whole)}%` : '–');
const tenths = (days: number): number => Math.round(days * 10) / 10;
const amountOf = (row: Earnings, part: (typeof PARTS)[number]): string => {
  const amount = row[part];
  return amount === null ? t('Unknown') : formatMoney(amount, row.currency);
};

function Tile({ label, note, children }: { label: string; note?: ReactNode; children: ReactNode }): ReactElement {
  return (
    <Card role="group" aria-label={label} sx={{ p: 2 }}>
      <Typography color="textSecondary">{label}</Typography>
      <Box sx={{ fontSize: { xs: 18, sm: 24 }, fontWeight: 600 }}>{children}</Box>
      <Typography variant="caption" color="textSecondary">
        {note}
      </Typography>
    </Card>
  );
}

function Breakdown({ by, rows, period }: { by: Dimension; rows: Earnings[]; period: MonthQuery }): ReactElement {
  return (
    <Section title={by === 'month' ? t('Twelve months') : t('By {by}', { by: inSentence(valueLabel(by)) })} flush>
      {rows.length === 0 ? (
        <EmptyState title={t('Nothing was earned or spent')} text={t('A round counts when its report is delivered.')} />
      ) : (
        <Table size="small" sx={TABLE}>
          <TableHead>
            <TableRow>
              <TableCell>{valueLabel(by)}</TableCell>
              {PARTS.map((part) => (
                <TableCell key={part} align="right" sx={part === 'cost' ? fromTablet : undefined}>
                  {valueLabel(part)}
                </TableCell>
              ))}
              <TableCell align="right" sx={fromTablet}>
                %
              </TableCell>
            </TableRow>
          </TableHead>
          <TableBody>
            {rows.map((row) => {
              const { key, currency, revenue, margin } = row;
              const name = by === 'month' ? monthLabel(`${key}-01`) : row.name;
              return (
                <TableRow key={currency + key}>
                  <TableCell component="th" scope="row" sx={{ overflowWrap: 'anywhere' }}>
                    {name}
                  </TableCell>
                  {PARTS.map((figure) => (
                    <TableCell key={figure} align="right" sx={figure === 'cost' ? fromTablet : undefined}>
                      <Figure title={`${valueLabel(figure)}: ${name}`} query={{ ...period, figure, by, key, currency }}>
                        {amountOf(row, figure)}
                      </Figure>
                    </TableCell>
                  ))}
                  <TableCell align="right" sx={fromTablet}>
                    {margin !== null && percent(margin, revenue)}
                  </TableCell>
                </TableRow>
              );
            })}
          </TableBody>
        </Table>
      )}
    </Section>
  );
}

function Utilization({ people, period }: { people: Month['utilization']; period: MonthQuery }): ReactElement {
  return (
    <Section title={t('Utilization')} flush>
      <Table size="small" sx={TABLE}>
        <TableHead>
          <TableRow>
            <TableCell>{t('Engineer')}</TableCell>
            {[t('Worked'), t('Available'), '%'].map((label) => (
              <TableCell key={label} align="right">
                {label}
              </TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          {people.map(({ id, name, workedDays, availableDays }) => (
            <TableRow key={id}>
              <TableCell component="th" scope="row">
                {name}
              </TableCell>
              <TableCell align="right">
                <Figure
                  title={t('Days worked: {name}', { name })}
                  query={{ ...period, figure: 'time', by: 'person', key: id }}
                >
                  {tenths(workedDays)}
                </Figure>
              </TableCell>
              <TableCell align="right">{availableDays}</TableCell>
              <TableCell align="right">{percent(workedDays, availableDays)}</TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </Section>
  );
}

export function Figures({ figures, period }: { figures: Month; period: MonthQuery }): ReactElement {
  const { totals, by, utilization, quotes, renewals, daysInProgress } = figures;
  const [worked, available] = [
    sumOf(utilization.map((each) => each.workedDays)),
    sumOf(utilization.map((each) => each.availableDays)),
  ];
  return (
    <>
      {totals
        .filter(({ uncostedDays }) => uncostedDays > 0)
        .map(({ currency, uncostedDays }) => (
          <Alert key={currency} severity="warning">
            {t(
              'The margin in {currency} is unknown: no hours were entered, or no cost rate in {currency} holds, for {uncostedDays, plural, one {# day} other {# days}} of this work. Its cost opens the rows.',
              { currency, uncostedDays: tenths(uncostedDays) },
            )}
          </Alert>
        ))}
      <Box sx={{ display: 'grid', gap: 2, gridTemplateColumns: { xs: '1fr 1fr', md: 'repeat(4, 1fr)' } }}>
        {totals.flatMap((total) =>
          PARTS.map((figure) => (
            <Tile
              key={total.currency + figure}
              label={`${valueLabel(figure)}, ${total.currency}`}
              note={
                figure === 'margin' &&
                total.margin !== null &&
                t('{margin} of revenue', { margin: percent(total.margin, total.revenue) })
              }
            >
              <Figure
                title={t('{figure} in {currency}', { figure: valueLabel(figure), currency: total.currency })}
                query={{ ...period, figure, currency: total.currency }}
              >
                {amountOf(total, figure)}
              </Figure>
            </Tile>
          )),
        )}
        <Tile label={t('In progress')} note={t('Worked on rounds not yet delivered')}>
          <Figure title={t('Work in progress')} query={{ ...period, figure: 'progress' }}>
            {t('{count, plural, one {# day} other {# days}}', { count: tenths(daysInProgress) })}
          </Figure>
        </Tile>
        <Tile
          label={t('Utilization')}
          note={t('{worked} of {available, plural, one {# day} other {# days}}', { worked: tenths(worked), available })}
        >
          <Figure title={t('Days worked')} query={{ ...period, figure: 'time' }}>
            {percent(worked, available)}
          </Figure>
        </Tile>
        <Tile label={t('Win rate')} note={t('{won} won, {lost} lost', { won: quotes.won, lost: quotes.lost })}>
          <Figure title={t('Quotes decided')} query={{ ...period, figure: 'quotes' }}>
            {percent(quotes.won, quotes.won + quotes.lost)}
          </Figure>
        </Tile>
        <Tile
          label={t('Renewals due')}
          note={[
            ...renewals.amounts.map(({ amount, currency }) => formatMoney(amount, currency)),
            t('in three months'),
          ].join(' · ')}
        >
          <Figure title={t('Renewals due')} query={{ ...period, figure: 'renewals' }}>
            {renewals.count}
          </Figure>
        </Tile>
      </Box>
      <Box
        sx={{
          display: 'grid',
          gap: 3,
          alignItems: 'start',
          gridTemplateColumns: { xs: 'minmax(0, 1fr)', lg: 'repeat(2, minmax(0, 1fr))' },
        }}
      >
        <Stack spacing={3}>
          <Breakdown by="month" rows={by.month} period={period} />
          <Utilization people={utilization} period={period} />
        </Stack>
        <Stack spacing={3}>
          {(['service', 'partner', 'customer'] as const).map((each) => (
            <Breakdown key={each} by={each} rows={by[each]} period={period} />
          ))}
        </Stack>
      </Box>
    </>
  );
}

import { Box, Button, Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { language, t } from '@contract/i18n';
import { formatMoney } from '@contract/money';
import { useRead } from '../../dataProvider/hooks';
import { fromTablet } from '../../ui/lists/RecordTable';
import { RelatedList } from '../../ui/lists/RelatedList';
import { Section } from '../../ui/Section';
import { OrderTable } from '../orders/OrderTable';

const AMOUNTS = [
  { source: 'credited', label: t('Credited'), sx: fromTablet },
  { source: 'bought', label: t('Bought'), sx: undefined },
  { source: 'resold', label: t('Resold'), sx: undefined },
  { source: 'margin', label: t('Margin'), sx: fromTablet },
] as const;

const monthName = (month: string): string =>
  new Date(`${month}-01T00:00:00Z`).toLocaleDateString(language(), {
    month: 'short',
    year: 'numeric',
    timeZone: 'UTC',
  });

/** What a partner bought and resold, before tax: the months, and the sales of all of them or of one. */
export function Statement({ vendorId }: { vendorId: string }): ReactElement {
  const months = useRead('GET /vendors/:id/statement', { id: vendorId }).data?.months ?? [];
  const [month, setMonth] = useState<string>();
  return (
    <>
      {months.length > 0 && (
        <Section title={t('By month, after credits')} flush>
          <Box sx={{ overflowX: 'auto' }}>
            <Table
              size="small"
              sx={{ '& td, & th': { px: { xs: 1, sm: 2 } }, '& tbody tr:last-child td': { border: 0 } }}
            >
              <TableHead>
                <TableRow>
                  <TableCell>{t('Month')}</TableCell>
                  {AMOUNTS.map(({ label, sx }) => (
                    <TableCell key={label} align="right" sx={sx}>
                      {label}
                    </TableCell>
                  ))}
                </TableRow>
              </TableHead>
              <TableBody>
                {months.map((row) => (
                  <TableRow key={row.month + row.currency} selected={row.month === month}>
                    <TableCell>
                      <Button
                        size="small"
                        aria-pressed={row.month === month}
                        onClick={() => setMonth(row.month === month ? undefined : row.month)}
                        sx={{ ml: -0.625 }}
                      >
                        {monthName(row.month)}
                      </Button>
                    </TableCell>
                    {AMOUNTS.map(({ source, sx }) => (
                      <TableCell key={source} align="right" sx={sx}>
                        {formatMoney(row[source], row.currency)}
                      </TableCell>
                    ))}
                  </TableRow>
                ))}
              </TableBody>
            </Table>
          </Box>
        </Section>
      )}
      <RelatedList
        key={month}
        title={month ? t('Sales in {month}', { month: monthName(month) }) : t('All sales')}
        resource={`partners/${vendorId}/orders`}
        filter={{ month }}
        sort={{ field: 'soldOn', order: 'DESC' }}
      >
        <OrderTable isResold />
      </RelatedList>
    </>
  );
}

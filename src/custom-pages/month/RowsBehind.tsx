import { Alert, Button, Dialog, DialogActions, DialogContent, DialogTitle, Link, Typography } from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { formatMoney } from '@contract/money';
import type { FigureRow, RowsQuery } from '@contract/schemas/month';
import { dataProvider } from '../../dataProvider';
import { useRead } from '../../dataProvider/hooks';
import { useActsAs } from '../../state/session';
import { ActionButton } from '../../ui/ActionButton';
import { EmptyState } from '../../ui/EmptyState';
import { Identity } from '../../ui/Identity';
import { Row } from '../../ui/Rows';
import { RowsSkeleton } from '../../ui/Skeletons';
import { useIsAtLeast } from '../../ui/useIsAtLeast';

function amountOf({ amount, currency }: FigureRow): string {
  if (!currency) return '';
  return amount === null ? t('Cost unknown') : formatMoney(amount, currency);
}

function RowsDialog({ title, query, onClose }: { title: string; query: RowsQuery; onClose: () => void }): ReactElement {
  const { data, error } = useRead('GET /month/rows', { query });
  const opensOrders = useActsAs()('sales');
  return (
    <Dialog open onClose={onClose} fullScreen={!useIsAtLeast('sm')} maxWidth="md">
      <DialogTitle>{title}</DialogTitle>
      <DialogContent dividers tabIndex={0} sx={{ p: 0 }}>
        {!data && (error ? <Alert severity="error">{error.message}</Alert> : <RowsSkeleton />)}
        {data?.count === 0 && <EmptyState title={t('No rows')} text={t('Nothing counts towards this figure.')} />}
        {data?.rows.map((row, index) => (
          <Row key={index} actions={amountOf(row)}>
            <Identity
              name={row.customerName}
              to={
                row.recordId && (opensOrders || row.resource !== 'orders')
                  ? `/app/${row.resource}/${row.recordId}`
                  : undefined
              }
              details={[
                query.figure !== 'progress' && formatDate(row.on),
                row.what,
                row.days !== null && t('{count, plural, one {# day} other {# days}}', { count: row.days }),
              ]}
            />
          </Row>
        ))}
      </DialogContent>
      <DialogActions sx={{ px: 2 }}>
        <Typography color="textSecondary" sx={{ mr: 'auto' }}>
          {data &&
            `${data.rows.length < data.count ? `${t('The first {count} of', { count: data.rows.length })} ` : ''}${t('{count, plural, one {# row} other {# rows}}', { count: data.count })}`}
        </Typography>
        <ActionButton
          label={t('Export')}
          action={() => dataProvider.download('GET /month/rows', { query: { ...query, export: 'xlsx' } })}
        />
        <Button color="inherit" onClick={onClose}>
          {t('Close')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

/** A figure that opens the rows behind it. */
export function Figure({
  title,
  query,
  children,
}: {
  title: string;
  query: RowsQuery;
  children: ReactNode;
}): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Link
        component="button"
        title={title}
        onClick={() => setIsOpen(true)}
        sx={{ font: 'inherit', minHeight: 24, minWidth: 24, textAlign: 'inherit', verticalAlign: 'baseline' }}
      >
        {children}
      </Link>
      {isOpen && <RowsDialog {...{ title, query }} onClose={() => setIsOpen(false)} />}
    </>
  );
}

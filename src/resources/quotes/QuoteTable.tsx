import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { t } from '@contract/i18n';
import { QUOTE_STATUS_LABELS } from '@contract/lifecycles/quotes';
import { formatMoney } from '@contract/money';
import { SELLERS } from '@contract/roles';
import type { Quote } from '@contract/schemas/quotes';
import { valueLabel } from '@contract/words/values';
import { useActsAs } from '../../state/session';
import { dayOf } from '../../ui/format';
import { Identity } from '../../ui/Identity';
import { fromDesktop, fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { statusChipOf } from '../../ui/StatusChip';

export const QuoteStatus = statusChipOf(QUOTE_STATUS_LABELS, {
  sent: 'info',
  accepted: 'warning',
  converted: 'success',
  declined: 'error',
});

const Column = DataTable.Col<Quote>;
const linkTo = ({ id }: Quote): string => `/app/quotes/${id}`;

export function QuoteTable({ withinCustomer = false }: { withinCustomer?: boolean }): ReactElement {
  const actsAs = useActsAs();
  const text = actsAs(...SELLERS)
    ? t('Open a customer and choose New quote.')
    : t('Quotes appear here once they are sent.');
  return (
    <RecordTable linkTo={linkTo} empty={{ title: t('No quotes yet'), text }}>
      <Column
        source="name"
        label={t('Quote')}
        render={(quote) => (
          <Identity
            name={withinCustomer ? quote.name : `${quote.name} ${quote.customer.name}`}
            to={linkTo(quote)}
            details={[
              quote.kind !== 'new' && valueLabel(quote.kind),
              quote.services,
              quote.plan.name,
              quote.status === 'sent' && quote.changeRequest && t('Change asked for'),
            ]}
          />
        )}
      />
      <Column source="createdAt" label={t('Created')} sx={fromDesktop} render={({ createdAt }) => dayOf(createdAt)} />
      {actsAs(...SELLERS, 'customer-admin') && (
        <Column
          source="total"
          label={t('Total')}
          align="right"
          sx={fromTablet}
          render={({ total = 0, currency = 'USD' }) => formatMoney(total, currency)}
        />
      )}
      <Column source="status" label={t('Status')} render={({ status }) => <QuoteStatus state={status} />} />
    </RecordTable>
  );
}

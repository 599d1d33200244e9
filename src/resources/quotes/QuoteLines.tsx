import { Box, Divider, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { formatMoney } from '@contract/money';
import { effortOf, explainLine } from '@contract/quoting';
import type { PricedLine, Quote, QuoteLine } from '@contract/schemas/quotes';
import { AmountRow } from '../../ui/Amounts';
import { Section } from '../../ui/Section';

export const moneyOf = ({ currency }: Quote, amount?: number): string =>
  amount === undefined || !currency ? '' : formatMoney(amount, currency);

function Line({ quote, line }: { quote: Quote; line: QuoteLine }): ReactElement {
  const steps = quote.terms && quote.currency ? explainLine(line as PricedLine, quote.terms, quote.currency) : [];
  return (
    <div>
      <AmountRow label={line.name} amount={moneyOf(quote, line.price)} look="strong" />
      {line.serviceId && (
        <Typography color="textSecondary" sx={{ mb: 1 }}>
          {effortOf(line)}
        </Typography>
      )}
      {!line.serviceId && line.recurs && <Typography color="textSecondary">{t('Every term')}</Typography>}
      {line.answers.map(({ questionId, question, label }) => (
        <Typography key={questionId} sx={{ overflowWrap: 'anywhere' }}>
          {question} <strong>{label}</strong>
        </Typography>
      ))}
      {steps.length > 0 && (
        <Box component="details" sx={{ mt: 1, maxWidth: 480 }}>
          <Box component="summary" sx={{ color: 'primary.main', cursor: 'pointer', py: 0.5 }}>
            {t('How this is priced')}
          </Box>
          {steps.map(([label, amount], step) => (
            <AmountRow key={step} label={label} amount={amount} look="muted" />
          ))}
        </Box>
      )}
    </div>
  );
}

export function QuoteLines({ quote }: { quote: Quote }): ReactElement {
  const { lines, subtotal, taxRate = 0, tax, total } = quote;
  return (
    <Section title={t('Services')}>
      <Stack spacing={2} divider={<Divider />}>
        {lines.map((line) => (
          <Line key={line.id} quote={quote} line={line} />
        ))}
        {total !== undefined && (
          <Stack spacing={0.5}>
            {taxRate > 0 && <AmountRow label={t('Subtotal')} amount={moneyOf(quote, subtotal)} />}
            {taxRate > 0 && (
              <AmountRow label={t('Tax, {taxRate, number}%', { taxRate })} amount={moneyOf(quote, tax)} />
            )}
            <AmountRow label={t('Total')} amount={moneyOf(quote, total)} look="strong" />
          </Stack>
        )}
      </Stack>
    </Section>
  );
}

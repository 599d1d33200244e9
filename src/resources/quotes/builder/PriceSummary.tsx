import { Divider, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import { formatMoney } from '@contract/money';
import { explainLine, priceFixedLine, priceServiceLine, totalsOf } from '@contract/quoting';
import type { LineInput } from '@contract/schemas/quotes';
import { AmountRow } from '../../../ui/Amounts';
import { Section } from '../../../ui/Section';
import { questionsOf, useSeller, type Catalog, type QuoteValues } from './values';

/** A number that is still being typed, or that the server will refuse, counts as none. */
const usable = (value: unknown, least: number, most: number, step = 0): number | undefined =>
  typeof value === 'number' && value >= least && value <= most && (step === 0 || value % step === 0)
    ? value
    : undefined;
const amount = (value: unknown): number | undefined => usable(value, 0, LIMITS.amount, 1);

function priceable({ override, ...line }: LineInput): LineInput {
  return {
    ...line,
    assessmentsPerTerm: usable(line.assessmentsPerTerm, 1, 52, 1),
    discount: usable(line.discount, 0, 100),
    price: amount(line.price),
    resalePrice: amount(line.resalePrice),
    override: override && {
      days: usable(override.days, 0.5, 10_000, 0.5),
      listPrice: amount(override.listPrice),
      reason: override.reason || '…',
    },
  };
}

/** The price as the form stands, by the server's own arithmetic. */
export function PriceSummary({ catalog }: { catalog: Catalog }): ReactElement {
  const { planId, lines = [], currency = 'USD', ...values } = useWatch() as Partial<QuoteValues>;
  const seller = useSeller();
  const plan = catalog.plans.find(({ id }) => id === planId);
  if (!plan || !seller || lines.length === 0) {
    return (
      <Section title={t('Price')}>
        <Typography color="textSecondary">{t('Choose a customer and add a service to see the price.')}</Typography>
      </Section>
    );
  }

  const { wholesaleDiscount = 0, defaultMarkup: markup = 0 } = seller;
  const terms = {
    planDiscount: plan.discount,
    discount: usable(values.discount, 0, 100) ?? 0,
    wholesaleDiscount,
    markup,
  };
  const priced = lines.map(priceable).map((line) => {
    const service = catalog.services.find(({ id }) => id === line.serviceId);
    if (!service) return priceFixedLine(line);
    const offer = {
      ...service,
      dayRate: service.dayRates?.[currency] ?? 0,
      questions: questionsOf(catalog, service.id),
    };
    return priceServiceLine(line, offer, terms, plan.assessmentsPerTerm);
  });
  const taxRate = usable(values.taxRate, 0, 100) ?? 0;
  const { subtotal, tax, total, wholesaleTotal, margin } = totalsOf(priced, taxRate);
  const money = (value: number): string => formatMoney(value, currency);
  return (
    <Section title={t('Price')}>
      <Stack spacing={1.5}>
        {priced.map((line, index) => (
          <div key={index}>
            <AmountRow label={line.name || t('Free-text line')} amount={money(line.resalePrice)} />
            {explainLine(line, terms, currency).map(([label, figure], step) => (
              <AmountRow key={step} label={label} amount={figure} look="muted" />
            ))}
          </div>
        ))}
        <Divider />
        <Stack spacing={0.5} aria-live="polite">
          {taxRate > 0 && <AmountRow label={t('Subtotal')} amount={money(subtotal)} />}
          {taxRate > 0 && <AmountRow label={t('Tax, {taxRate, number}%', { taxRate })} amount={money(tax)} />}
          <AmountRow label={t('Customer pays')} amount={money(total)} look="strong" />
          {!seller.isHouse && <AmountRow label={t('Partner pays')} amount={money(wholesaleTotal)} />}
          {!seller.isHouse && (
            <AmountRow
              label={margin < 0 ? t('Partner’s loss') : t('Partner’s margin')}
              amount={money(Math.abs(margin))}
            />
          )}
        </Stack>
      </Stack>
    </Section>
  );
}

import { Box, Divider, Stack, Typography } from '@mui/material';
import { useQueries } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useGetOne } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { formatMoney } from '@contract/money';
import { answerProblem, daysAdded, isAnswered, lineDays, priceLine } from '@contract/pricing';
import type { Plan, Question, Service } from '@contract/schemas/catalogue';
import type { Customer } from '@contract/schemas/customers';
import type { Vendor } from '@contract/schemas/vendors';
import { countOf } from '@contract/text';
import { api } from '../../dataProvider/http';
import { useSession } from '../../state/session';
import { Section } from '../../ui/Section';
import type { QuoteValues } from './LineInputs';

const spread = { display: 'flex', justifyContent: 'space-between', gap: 2 };

/** The price as the form stands, by the same arithmetic as the server's. */
export function PriceSummary({ services, plans }: { services: Service[]; plans: Plan[] }): ReactElement {
  const { currency } = useSession().firm;
  const { customerId = '', planId, lines = [] } = useWatch() as Partial<QuoteValues>;
  const vendorId =
    useGetOne<Customer>('customers', { id: customerId }, { enabled: Boolean(customerId) }).data?.vendorId ?? '';
  const vendor = useGetOne<Vendor>('partners', { id: vendorId }, { enabled: vendorId !== '' }).data;
  const asked = useQueries({
    queries: lines.map(({ serviceId }) => ({
      queryKey: ['read', serviceId],
      queryFn: () => api.get<{ questions: Question[] }>(`services/${serviceId}/questions?limit=1000`),
    })),
  });
  const plan = plans.find(({ id }) => id === planId);
  if (!plan || !vendor || lines.length === 0) {
    return (
      <Section title="Price">
        <Typography color="textSecondary">Choose a customer and add a service to see the price.</Typography>
      </Section>
    );
  }

  const terms = {
    planDiscount: plan.discount,
    wholesaleDiscount: vendor.wholesaleDiscount ?? 0,
    markup: vendor.defaultMarkup ?? 0,
  };
  const priced = lines.map(({ serviceId, answers }, index) => {
    const service = services.find(({ id }) => id === serviceId);
    const added = (asked[index]?.data?.questions ?? []).map((question) => {
      const answer = answers[question.id];
      return isAnswered(answer) && !answerProblem(question, answer) ? daysAdded(question, answer) : 0;
    });
    const days = lineDays(service?.baseDays ?? 0, added);
    return {
      name: service?.name,
      days,
      ...priceLine(
        { days, dayRate: service?.dayRates?.[currency] ?? 0, assessmentsPerTerm: plan.assessmentsPerTerm },
        terms,
      ),
    };
  });
  const total = priced.reduce((sum, line) => sum + line.resalePrice, 0);
  const margin = total - priced.reduce((sum, line) => sum + line.wholesalePrice, 0);
  return (
    <Section title="Price">
      <Stack spacing={1.5} aria-live="polite">
        {priced.map(({ name, days, resalePrice }, index) => (
          <div key={index}>
            <Box sx={spread}>
              <span>{name}</span>
              <span>{formatMoney(resalePrice, currency)}</span>
            </Box>
            <Typography variant="caption" color="textSecondary">
              {plan.assessmentsPerTerm} × {countOf(days, 'day')}
            </Typography>
          </div>
        ))}
        <Divider />
        <Box sx={{ ...spread, typography: 'h2' }}>
          <span>Customer pays</span>
          <span>{formatMoney(total, currency)}</span>
        </Box>
        {!vendor.isHouse && (
          <Box sx={{ ...spread, color: 'text.secondary' }}>
            <span>Partner’s margin</span>
            <span>{formatMoney(margin, currency)}</span>
          </Box>
        )}
      </Stack>
    </Section>
  );
}

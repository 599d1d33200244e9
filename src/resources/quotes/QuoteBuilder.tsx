import { Box, Button, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { AutocompleteInput, ReferenceInput, SelectInput } from 'react-admin';
import { useFieldArray } from 'react-hook-form';
import { useNavigate } from 'react-router-dom';
import type { Plan, Service } from '@contract/schemas/catalogue';
import type { Quote } from '@contract/schemas/quotes';
import { useAll } from '../../dataProvider/hooks';
import { api } from '../../dataProvider/http';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';
import { ServerForm } from '../../ui/forms/ServerForm';
import { SubmitButton } from '../../ui/forms/SubmitButton';
import { PageHeader } from '../../ui/PageHeader';
import { Section } from '../../ui/Section';
import { PageSkeleton } from '../../ui/Skeletons';
import { LineInputs, type QuoteValues } from './LineInputs';
import { PriceSummary } from './PriceSummary';

function Lines({ services }: { services: Service[] }): ReactElement {
  const { fields, append, remove } = useFieldArray<QuoteValues, 'lines'>({ name: 'lines' });
  return (
    <>
      {fields.map(({ id, serviceId }, index) => (
        <LineInputs
          key={id}
          index={index}
          serviceId={serviceId}
          name={services.find((service) => service.id === serviceId)?.name ?? 'Service'}
          onRemove={() => remove(index)}
        />
      ))}
      <Section title="Add a service">
        <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1 }}>
          {services.map(({ id, name }) => (
            <Button key={id} variant="outlined" size="small" onClick={() => append({ serviceId: id, answers: {} })}>
              {name}
            </Button>
          ))}
        </Box>
      </Section>
    </>
  );
}

function valuesOf({ customerId, planId, notes, version, lines }: Quote): QuoteValues {
  const inputs = lines.flatMap(({ serviceId, answers }) =>
    serviceId
      ? { serviceId, answers: Object.fromEntries(answers.map(({ questionId, value }) => [questionId, value])) }
      : [],
  );
  return { customerId, planId, notes, version, lines: inputs };
}

/** Drafts a new quote, or changes a draft. */
export function QuoteBuilder({ quote, customerId }: { quote?: Quote; customerId?: string }): ReactElement {
  const navigate = useNavigate();
  const services = useAll<Service>('services', { active: true }).data;
  const plans = useAll<Plan>('plans', { active: true }).data;
  if (!services || !plans) return <PageSkeleton />;

  async function submit({ customerId: buyer, ...body }: QuoteValues): Promise<void> {
    const saved = await api.post<{ quote: Quote }>(quote ? `quotes/${quote.id}` : `customers/${buyer}/quotes`, body);
    await navigate(`/app/quotes/${saved.quote.id}`, { replace: true });
  }

  return (
    <ServerForm<QuoteValues>
      initial={quote ? valuesOf(quote) : { customerId, planId: plans[0]?.id, lines: [] }}
      submit={submit}
      draft={quote ? `${quote.id}:${quote.version}` : `new-quote:${customerId}`}
    >
      {(problem) => (
        <>
          <PageHeader title={quote ? `Edit quote ${quote.name}` : 'New quote'} />
          <Box
            sx={{
              display: 'grid',
              gap: 3,
              alignItems: 'start',
              gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: 'minmax(0, 1fr) 320px' },
            }}
          >
            <Stack spacing={3}>
              <Section title="Customer and plan">
                <InputRow>
                  <ReferenceInput source="customerId" reference="customers" sort={{ field: 'name', order: 'ASC' }}>
                    <AutocompleteInput label="Customer" validate={REQUIRED} readOnly={quote !== undefined} />
                  </ReferenceInput>
                  <SelectInput
                    source="planId"
                    label="Plan"
                    choices={plans}
                    optionText={({ name, discount }: Plan) => (discount ? `${name} (${discount}% off)` : name)}
                    validate={REQUIRED}
                  />
                </InputRow>
                <Text source="notes" label="Notes for the customer" multiline helperText={false} />
              </Section>
              <Lines services={services} />
            </Stack>
            <Stack spacing={2} sx={{ position: 'sticky', top: 80 }}>
              <PriceSummary services={services} plans={plans} />
              {problem}
              <SubmitButton label="Save draft" />
            </Stack>
          </Box>
        </>
      )}
    </ServerForm>
  );
}

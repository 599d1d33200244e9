import { Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { AutocompleteInput, DateInput, NumberInput, ReferenceInput, SelectInput } from 'react-admin';
import { useFormContext } from 'react-hook-form';
import { t } from '@contract/i18n';
import type { Plan } from '@contract/schemas/catalog';
import { useActsAs } from '../../../state/session';
import { choicesFrom } from '../../../ui/format';
import { InputRow, REQUIRED, Text } from '../../../ui/forms/inputs';
import { Section } from '../../../ui/Section';
import { NewCustomer } from '../../customers/CustomerForms';
import type { Catalog, QuoteValues } from './values';

export interface TermsProps {
  catalog: Catalog;
  initial: Partial<QuoteValues>;
  /** What was settled before this form. */
  fixed?: 'customer' | 'plan';
  /** A subscription without a quote. */
  isDirectSale?: boolean;
}

export function TermsInputs({ catalog: { services, plans }, initial, fixed, isDirectSale }: TermsProps): ReactElement {
  const { getValues, setValue } = useFormContext<QuoteValues>();
  const isStaff = useActsAs()('sales');
  const soldIn = services.flatMap(({ active, dayRates = {} }) => (active ? Object.keys(dayRates) : []));
  const currencies = [...new Set([initial.currency ?? [], soldIn].flat())];

  // An amount that was typed in one currency is not the same amount in another.
  function clearTypedAmounts(): void {
    getValues('lines').forEach(({ override }, index) => {
      setValue(`lines.${index}.price`, null);
      setValue(`lines.${index}.resalePrice`, null);
      if (override) setValue(`lines.${index}.override.listPrice`, null);
    });
  }

  return (
    <Section
      title={t('Customer and terms')}
      actions={
        !fixed && (
          <NewCustomer onCreated={(id) => setValue('customerId', id, { shouldDirty: true, shouldValidate: true })} />
        )
      }
    >
      <Stack spacing={1}>
        <InputRow>
          <ReferenceInput
            source="customerId"
            reference="customers"
            filter={{ status: ['prospect', 'live'] }}
            sort={{ field: 'name', order: 'ASC' }}
          >
            <AutocompleteInput label={t('Customer')} validate={REQUIRED} readOnly={fixed !== undefined} />
          </ReferenceInput>
          <SelectInput
            source="planId"
            label={t('Plan')}
            choices={plans.filter(({ id, active }) => active || id === initial.planId)}
            optionText={({ name, discount }: Plan) =>
              discount ? `${name} (${t('{discount, number}% off', { discount })})` : name
            }
            validate={REQUIRED}
            readOnly={fixed === 'plan'}
          />
        </InputRow>
        <InputRow>
          <SelectInput
            source="currency"
            label={t('Currency')}
            choices={choicesFrom(currencies)}
            validate={REQUIRED}
            readOnly={fixed === 'plan'}
            onChange={clearTypedAmounts}
          />
          <NumberInput source="taxRate" label={t('Tax (%)')} min={0} max={100} />
          {isStaff && (
            <NumberInput
              source="discount"
              label={t('Discount (%)')}
              min={0}
              max={100}
              helperText={t('Off every service')}
            />
          )}
        </InputRow>
        {isDirectSale ? (
          <InputRow>
            <DateInput source="startsOn" label={t('First day of the term')} helperText={t('Empty starts it today')} />
            <Text source="purchaseOrder" label={t('Purchase order')} />
          </InputRow>
        ) : (
          <Text source="notes" label={t('Notes for the customer')} multiline helperText={false} />
        )}
      </Stack>
    </Section>
  );
}

import type { ReactElement } from 'react';
import { AutocompleteInput, BooleanInput, NumberInput, SelectInput } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import { useSearchParams } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { Service } from '@contract/schemas/catalog';
import { useAll, useCreateRecord, useRead } from '../../dataProvider/hooks';
import { useActsAs, useSession } from '../../state/session';
import { choicesFrom } from '../../ui/format';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';
import { MoneyInput } from '../../ui/forms/MoneyInput';
import { useSave } from '../../ui/forms/useSave';

type Values = Service & { addedCurrency?: string | null };

function DayRates(): ReactElement {
  const { setValue } = useFormContext();
  const sold = Object.keys((useWatch({ name: 'dayRates' }) as object | undefined) ?? {});
  const currencies = [...new Set([useSession().firm.currency, ...sold])];
  return (
    <>
      {currencies.map((currency) => (
        <MoneyInput
          key={currency}
          source={`dayRates.${currency}`}
          label={t('Day rate in {currency}', { currency })}
          currency={currency}
          helperText={t('Leave it empty to not sell in this currency')}
        />
      ))}
      <AutocompleteInput
        key={currencies.length}
        source="addedCurrency"
        label={t('Add a currency')}
        choices={choicesFrom(Intl.supportedValuesOf('currency').filter((code) => !currencies.includes(code)))}
        onChange={(code: string) => code && setValue(`dayRates.${code}`, null)}
      />
    </>
  );
}

function ServiceInputs(): ReactElement {
  const isManager = useActsAs()('manager');
  const { data: checklists = [] } = useAll('checklists', {}, { enabled: isManager });
  const categories = useRead('GET /services/categories').data?.categories ?? [];
  const types = useAll('reporttypes').data ?? [];
  return (
    <>
      <Text source="name" label={t('Name')} validate={REQUIRED} autoFocus />
      <InputRow>
        <Text source="category" label={t('Category')} slotProps={{ htmlInput: { list: 'categories' } }} />
        <NumberInput
          source="baseDays"
          label={t('Base days')}
          validate={REQUIRED}
          min={0}
          step={0.5}
          helperText={t('Before any answer adds to them')}
        />
      </InputRow>
      <datalist id="categories">
        {categories.map((category) => (
          <option key={category} value={category} />
        ))}
      </datalist>
      <Text source="description" label={t('Description')} multiline />
      <Text
        source="methodology"
        label={t('Methodology')}
        multiline
        helperText={t('In Markdown. Each report starts from it.')}
      />
      <SelectInput
        source="reportTypeId"
        label={t('Report type')}
        choices={types}
        optionText="name"
        emptyText={t('The default type')}
        helperText={t('Assessments that are sold from now on get this kind of report.')}
      />
      {isManager && (
        <SelectInput
          source="checklistId"
          label={t('Checklist')}
          choices={checklists}
          emptyText={t('The items of its methodology')}
          helperText={t('Each new assessment takes a copy of its steps.')}
        />
      )}
      <DayRates />
      <BooleanInput source="active" label={t('On sale')} />
    </>
  );
}

function stored(values: Values): Service {
  const rates = Object.entries(values.dayRates ?? {}).filter(([, rate]) => typeof rate === 'number');
  const fields = Object.entries({ ...values, dayRates: Object.fromEntries(rates) });
  return Object.fromEntries(fields.filter(([name]) => name !== 'addedCurrency')) as Service;
}

export function NewService(): ReactElement {
  const createService = useCreateRecord('services');
  const [query, setQuery] = useSearchParams();
  async function submit(values: Values): Promise<void> {
    const data = await createService(stored(values));
    setQuery({ ...Object.fromEntries(query), service: data.id });
  }
  return (
    <FormDialog<Values>
      label={t('New service')}
      button={MAIN}
      submitLabel={t('Create service')}
      initial={{ baseDays: 2, active: true }}
      submit={submit}
      draft="new-service"
      done={t('Service created. Now add its questions.')}
    >
      <ServiceInputs />
    </FormDialog>
  );
}

export function EditService({ service }: { service: Service }): ReactElement {
  const save = useSave<Service>('services');
  return (
    <FormDialog<Values>
      label={t('Edit service')}
      title={t('Edit {service}', { service: service.name })}
      submitLabel={t('Save')}
      initial={service}
      submit={(values, base) => save(stored(values), base)}
      draft={service.id}
      done={t('Service saved.')}
    >
      <ServiceInputs />
    </FormDialog>
  );
}

import type { ReactElement } from 'react';
import { AutocompleteArrayInput, DataTable, DateInput, SelectInput } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { firstOfMonth, formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { formatMoney } from '@contract/money';
import type { CostRate } from '@contract/schemas/time';
import { inSentence } from '@contract/text';
import { useAll, useCreateRecord, useDeleteRecord } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { choicesFrom } from '../../ui/format';
import { FormDialog, SMALL } from '../../ui/forms/FormDialog';
import { InputRow, REQUIRED } from '../../ui/forms/inputs';
import { MoneyInput } from '../../ui/forms/MoneyInput';
import { useSave } from '../../ui/forms/useSave';
import { Identity } from '../../ui/Identity';
import { RecordTable } from '../../ui/lists/RecordTable';
import { RelatedList } from '../../ui/lists/RelatedList';
import { QUIET } from '../../ui/MoreActions';
import { FirmSettingsForm } from '../settings/admin/FirmSettingsForm';

const Column = DataTable.Col<CostRate>;
const EVERYONE = t('Everyone without a rate of their own');

function RateInputs(): ReactElement {
  const { data: staff = [] } = useAll('users', { roles: ['engineer', 'manager', 'admin'] });
  const { data: services = [] } = useAll('services');
  const currency = useWatch({ name: 'currency' }) as string;
  const currencies = new Set([
    useSession().firm.currency,
    currency,
    ...services.flatMap(({ dayRates = {} }) => Object.keys(dayRates)),
  ]);
  return (
    <>
      <SelectInput
        source="userId"
        label={t('For')}
        choices={staff}
        optionText="name"
        emptyText={EVERYONE}
        helperText={t('Empty: {everyone}', { everyone: inSentence(EVERYONE) })}
      />
      <DateInput
        source="startsOn"
        label={t('From::date')}
        validate={REQUIRED}
        helperText={t('It holds until the next rate starts.')}
      />
      <InputRow>
        <MoneyInput source="dayCost" label={t('Cost of a day')} currency={currency} isRequired />
        <SelectInput
          source="currency"
          label={t('Currency')}
          choices={choicesFrom([...currencies])}
          validate={REQUIRED}
          helperText={t('For work sold in it')}
        />
      </InputRow>
    </>
  );
}

function RateActions({ rate }: { rate: CostRate }): ReactElement {
  const remove = useDeleteRecord('costrates');
  return (
    <>
      <FormDialog<CostRate>
        label={t('Edit')}
        button={QUIET}
        title={t('Correct this rate')}
        text={t('This changes past margins too. For a raise, add a rate that starts later.')}
        submitLabel={t('Save')}
        initial={rate}
        submit={useSave('costrates')}
        done={t('Rate saved.')}
      >
        <RateInputs />
      </FormDialog>
      <FormDialog
        label={t('Delete')}
        button={QUIET}
        title={t('Delete this rate?')}
        text={t('Its days fall to the rate before it.')}
        isDestructive
        submit={() => remove(rate.id)}
        done={t('Rate deleted.')}
      />
    </>
  );
}

function ReadersInput(): ReactElement {
  const { data = [] } = useAll('users', { roles: ['manager', 'sales'] });
  return (
    <AutocompleteArrayInput
      source="costReaderIds"
      label={t('Beside admins')}
      choices={data}
      optionText="name"
      helperText={t('Managers and sales. They can work out each engineer’s rate from its rows.')}
    />
  );
}

export function CostRates(): ReactElement {
  const { currency, today } = useSession().firm;
  const create = useCreateRecord('costrates');
  return (
    <>
      <RelatedList
        title={t('Cost rates')}
        resource="costrates"
        sort={{ field: 'startsOn', order: 'DESC' }}
        actions={
          <FormDialog
            label={t('Add a rate')}
            button={SMALL}
            initial={{ currency, startsOn: firstOfMonth(today) }}
            submit={(values) => create(values)}
            done={t('Rate added.')}
          >
            <RateInputs />
          </FormDialog>
        }
      >
        <RecordTable
          empty={{ title: t('No cost rates yet'), text: t('Add what a day costs the firm, and margins follow.') }}
        >
          <Column
            source="startsOn"
            label={t('Rate')}
            render={({ user, startsOn }) => (
              <Identity
                name={user?.name ?? EVERYONE}
                details={[t('From {startsOn}', { startsOn: formatDate(startsOn) })]}
              />
            )}
          />
          <Column label={t('A day')} align="right" render={(rate) => formatMoney(rate.dayCost, rate.currency)} />
          <Column label={t('Change::verb')} align="right" render={(rate) => <RateActions rate={rate} />} />
        </RecordTable>
      </RelatedList>
      <FirmSettingsForm title={t('Who sees costs and margins')}>
        <ReadersInput />
      </FirmSettingsForm>
    </>
  );
}

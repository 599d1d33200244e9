import type { ReactElement } from 'react';
import { AutocompleteArrayInput } from 'react-admin';
import { QUESTIONNAIRE_DAYS } from '@contract/constants';
import { t } from '@contract/i18n';
import type { Customer } from '@contract/schemas/customers';
import type { RequestInvitation } from '@contract/schemas/requests';
import { dataProvider } from '../../dataProvider';
import { useAll } from '../../dataProvider/hooks';
import { CustomerInput } from '../../shared/CustomerInput';
import { FormDialog, MAIN, SMALL } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';

function ServicesInput(): ReactElement {
  const { data = [] } = useAll('services', { active: true });
  return (
    <AutocompleteArrayInput
      source="serviceIds"
      label={t('Services to start with')}
      choices={data}
      optionText="name"
      helperText={t('They can choose others too.')}
    />
  );
}

export function MailQuestions({ customer }: { customer?: Customer }): ReactElement {
  return (
    <FormDialog<RequestInvitation & { customerId: string }>
      label={t('Mail the questions')}
      button={customer ? SMALL : MAIN}
      text={t(
        'A link to the scoping questions, with no prices. It needs no account, and works once within {days} days.',
        { days: QUESTIONNAIRE_DAYS },
      )}
      submitLabel={t('Send')}
      initial={{ customerId: customer?.id, email: customer?.contactEmail, serviceIds: [] }}
      submit={({ customerId: id, ...body }) => dataProvider.call('POST /customers/:id/requests/invite', { id, body })}
      done={t('The questions are on their way.')}
    >
      {!customer && <CustomerInput />}
      <Text source="email" label={t('Email')} type="email" validate={REQUIRED} />
      <ServicesInput />
    </FormDialog>
  );
}

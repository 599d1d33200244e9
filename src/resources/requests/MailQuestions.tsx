import type { ReactElement } from 'react';
import { AutocompleteArrayInput } from 'react-admin';
import { QUESTIONNAIRE_DAYS } from '@contract/constants';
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
      label="Services to start with"
      choices={data}
      optionText="name"
      helperText="They can choose others too."
    />
  );
}

export function MailQuestions({ customer }: { customer?: Customer }): ReactElement {
  return (
    <FormDialog<RequestInvitation & { customerId: string }>
      label="Mail the questions"
      button={customer ? SMALL : MAIN}
      text={`A link to the scoping questions, with no prices. It needs no account, and works once within ${QUESTIONNAIRE_DAYS} days.`}
      submitLabel="Send"
      initial={{ customerId: customer?.id, email: customer?.contactEmail, serviceIds: [] }}
      submit={({ customerId: id, ...body }) => dataProvider.call('POST /customers/:id/requests/invite', { id, body })}
      done="The questions are on their way."
    >
      {!customer && <CustomerInput />}
      <Text source="email" label="Email" type="email" validate={REQUIRED} />
      <ServicesInput />
    </FormDialog>
  );
}

import type { ReactElement } from 'react';
import {
  AutocompleteInput,
  BooleanInput,
  ReferenceInput,
  SelectInput,
  useDataProvider,
  useRecordContext,
} from 'react-admin';
import { useNavigate } from 'react-router-dom';
import type { Customer } from '@contract/schemas/customers';
import { useRead } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { choicesFrom } from '../../ui/format';
import { CompanyInputs } from '../../ui/forms/CompanyInputs';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';
import { useSave } from '../../ui/forms/useSave';
import { QUIET } from '../../ui/MoreActions';
import { DuplicateWarning } from './DuplicateWarning';

function CustomerInputs(): ReactElement {
  const listed = useRead<{ industries: string[] }>('industries').data?.industries ?? [];
  // An imported customer may have one that is not on the list.
  const own = useRecordContext<Customer>()?.industry;
  const industries = own && !listed.includes(own) ? [...listed, own] : listed;
  return (
    <>
      <InputRow>
        <Text source="name" label="Company name" validate={REQUIRED} autoFocus />
        <SelectInput
          source="industry"
          label="Industry"
          choices={choicesFrom(industries)}
          parse={(value: string) => value}
        />
      </InputRow>
      <CompanyInputs />
    </>
  );
}

interface NewCustomerProps {
  vendorId?: string;
  /** For a form that needs the customer. Without it, the customer's page opens. */
  onCreated?: (id: string) => void;
}

export function NewCustomer({ vendorId, onCreated }: NewCustomerProps): ReactElement {
  const { user, company } = useSession();
  const dataProvider = useDataProvider();
  const navigate = useNavigate();
  const fixedVendorId = user.accountType === 'vendor' ? company.id : vendorId;

  async function submit({ vendorId: chosen, ...data }: Customer): Promise<void> {
    const created = await dataProvider.create<Customer>('customers', {
      data,
      meta: { under: `partners/${fixedVendorId ?? chosen}` },
    });
    if (onCreated) onCreated(created.data.id);
    else await navigate(`/app/customers/${created.data.id}`);
  }

  return (
    <FormDialog
      label="New customer"
      button={onCreated ? QUIET : MAIN}
      submitLabel="Create customer"
      submit={submit}
      draft="new-customer"
      done="Customer created."
    >
      <CustomerInputs />
      {!fixedVendorId && (
        <ReferenceInput source="vendorId" reference="partners" sort={{ field: 'name', order: 'ASC' }}>
          <AutocompleteInput
            label="Partner"
            validate={REQUIRED}
            helperText="Choose Direct for a customer of your own."
          />
        </ReferenceInput>
      )}
      <DuplicateWarning />
    </FormDialog>
  );
}

export function EditCustomer({ customer }: { customer: Customer }): ReactElement {
  const isOwn = useSession().user.accountType === 'customer';
  return (
    <FormDialog<Customer>
      label="Edit"
      title={`Edit ${customer.name}`}
      submitLabel="Save"
      initial={customer}
      submit={useSave('customers')}
      draft={customer.id}
      done="Customer saved."
    >
      <CustomerInputs />
      {isOwn ? (
        <BooleanInput source="shareResults" label="Share results with our partner" />
      ) : (
        <Text source="externalReference" label="Your reference" />
      )}
    </FormDialog>
  );
}

import type { ReactElement } from 'react';
import { NumberInput, useDataProvider } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import type { Vendor } from '@contract/schemas/vendors';
import { useActsAs } from '../../state/session';
import { CompanyInputs } from '../../ui/forms/CompanyInputs';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';
import { useSave } from '../../ui/forms/useSave';

function PartnerInputs(): ReactElement {
  const actsAs = useActsAs();
  return (
    <>
      <Text source="name" label="Company name" validate={REQUIRED} autoFocus />
      <InputRow>
        {actsAs('sales') && (
          <NumberInput
            source="wholesaleDiscount"
            label="Wholesale discount (%)"
            validate={REQUIRED}
            helperText="Off your list price"
          />
        )}
        <NumberInput
          source="defaultMarkup"
          label="Default markup (%)"
          validate={REQUIRED}
          helperText="On the wholesale price"
        />
      </InputRow>
      <CompanyInputs />
    </>
  );
}

export function NewPartner(): ReactElement {
  const dataProvider = useDataProvider();
  const navigate = useNavigate();
  const submit = async (data: Vendor): Promise<void> =>
    navigate(`/app/partners/${(await dataProvider.create<Vendor>('partners', { data })).data.id}`);
  return (
    <FormDialog
      label="New partner"
      button={MAIN}
      submitLabel="Create partner"
      initial={{ wholesaleDiscount: 0, defaultMarkup: 0 }}
      submit={submit}
      draft="new-partner"
      done="Partner created."
    >
      <PartnerInputs />
    </FormDialog>
  );
}

export function EditPartner({ vendor }: { vendor: Vendor }): ReactElement {
  return (
    <FormDialog<Vendor>
      label="Edit"
      title={`Edit ${vendor.name}`}
      submitLabel="Save"
      initial={vendor}
      submit={useSave('partners')}
      draft={vendor.id}
      done="Partner saved."
    >
      <PartnerInputs />
    </FormDialog>
  );
}

import type { ReactElement } from 'react';
import { NumberInput } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { Vendor } from '@contract/schemas/vendors';
import { useCreateRecord } from '../../dataProvider/hooks';
import { CompanyInputs } from '../../shared/CompanyInputs';
import { useActsAs } from '../../state/session';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';
import { useSave } from '../../ui/forms/useSave';

function VendorInputs(): ReactElement {
  const actsAs = useActsAs();
  return (
    <>
      <Text source="name" label={t('Company name')} validate={REQUIRED} autoFocus />
      <InputRow>
        {actsAs('sales') && (
          <NumberInput
            source="wholesaleDiscount"
            label={t('Wholesale discount (%)')}
            validate={REQUIRED}
            helperText={t('Off your list price')}
          />
        )}
        <NumberInput
          source="defaultMarkup"
          label={t('Default markup (%)')}
          validate={REQUIRED}
          helperText={t('On the wholesale price')}
        />
      </InputRow>
      <CompanyInputs />
    </>
  );
}

export function NewVendor(): ReactElement {
  const create = useCreateRecord('partners');
  const navigate = useNavigate();
  const submit = async (data: Vendor): Promise<void> => navigate(`/app/partners/${(await create(data)).id}`);
  return (
    <FormDialog
      label={t('New partner')}
      button={MAIN}
      submitLabel={t('Create partner')}
      initial={{ wholesaleDiscount: 0, defaultMarkup: 0 }}
      submit={submit}
      draft="new-partner"
      done={t('Partner created.')}
    >
      <VendorInputs />
    </FormDialog>
  );
}

export function EditVendor({ vendor }: { vendor: Vendor }): ReactElement {
  return (
    <FormDialog<Vendor>
      label={t('Edit')}
      title={t('Edit {vendor}', { vendor: vendor.name })}
      submitLabel={t('Save')}
      initial={vendor}
      submit={useSave('partners')}
      draft={vendor.id}
      done={t('Partner saved.')}
    >
      <VendorInputs />
    </FormDialog>
  );
}

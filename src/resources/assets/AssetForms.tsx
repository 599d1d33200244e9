import { useState, type ReactElement } from 'react';
import { SelectInput } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import { parseTarget } from '@contract/addresses';
import { t } from '@contract/i18n';
import { ASSET_TYPE_LABELS, CRITICALITY_LABELS } from '@contract/labels';
import type { Asset } from '@contract/schemas/assets';
import { dataProvider } from '../../dataProvider';
import { useCreateRecord } from '../../dataProvider/hooks';
import { CustomerInput } from '../../shared/CustomerInput';
import { useSession } from '../../state/session';
import { choicesOf } from '../../ui/format';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';
import { useSave } from '../../ui/forms/useSave';
import { ImportDialog } from '../../ui/import/ImportDialog';
import { RecordPicker } from '../../ui/RecordPicker';

/** A list of tags, typed with commas between them. */
export function TagsInput({ source, label }: { source: string; label: string }): ReactElement {
  return (
    <Text
      source={source}
      label={label}
      format={(tags?: string[]) => tags?.join(',') ?? ''}
      parse={(text: string) => (text ? text.split(',') : [])}
      helperText={t('Separated by commas')}
    />
  );
}

function DetailInputs(): ReactElement {
  return (
    <>
      <InputRow>
        <Text source="name" label={t('Name')} />
        <SelectInput
          source="criticality"
          label={t('Criticality')}
          choices={choicesOf(CRITICALITY_LABELS)}
          validate={REQUIRED}
        />
      </InputRow>
      <InputRow>
        <Text source="environment" label={t('Environment')} />
        <Text source="owner" label={t('Owner')} />
      </InputRow>
      <TagsInput source="tags" label={t('Tags')} />
    </>
  );
}

function AddressInputs(): ReactElement {
  return (
    <InputRow>
      <Text
        source="address"
        label={t('Address')}
        validate={REQUIRED}
        helperText={t('A host, range or URL, or an app’s or account’s id')}
      />
      <SelectInput
        source="type"
        label={t('Type')}
        choices={choicesOf(ASSET_TYPE_LABELS)}
        helperText={t('Left empty, it follows from the address')}
      />
    </InputRow>
  );
}

export function CorrectAddress({ asset: { id, address, type, version } }: { asset: Asset }): ReactElement {
  return (
    <FormDialog
      label={t('Correct the address')}
      submitLabel={t('Save')}
      text={t('An address can be corrected until a test is signed for it.')}
      initial={{ address, type: parseTarget(address)?.type === type ? null : type, version }}
      submit={dataProvider.submitTo('POST /assets/:id/address', { id })}
      done={t('Address corrected.')}
    >
      <AddressInputs />
    </FormDialog>
  );
}

export function EditAsset({ asset }: { asset: Asset }): ReactElement {
  return (
    <FormDialog<Asset>
      label={t('Edit')}
      button={MAIN}
      title={t('Edit {address}', { address: asset.address })}
      submitLabel={t('Save')}
      initial={asset}
      submit={useSave('assets')}
      done={t('Asset saved.')}
    >
      <DetailInputs />
    </FormDialog>
  );
}

export function AddAssets(): ReactElement {
  const { user, company } = useSession();
  const navigate = useNavigate();
  const create = useCreateRecord('assets');
  const own = user.accountType === 'customer' ? company : null;
  const [importInto, setImportInto] = useState(own?.id);
  const initial = { customerId: own?.id };
  const customerInput = !own && <CustomerInput />;

  async function add({ customerId, ...values }: Asset): Promise<void> {
    await navigate(`/app/assets/${(await create(values, `customers/${customerId}`)).id}`);
  }

  return (
    <>
      <ImportDialog
        title={t('Import assets')}
        text={t('Each row becomes an asset. One whose address is known already is updated.')}
        call="POST /customers/:id/assets/import"
        id={importInto}
      >
        {!own && (
          <RecordPicker resource="customers" label={t('Customer')} value={importInto} onChange={setImportInto} />
        )}
      </ImportDialog>
      <FormDialog<{ customerId: string; targets: string }>
        label={t('Paste a list')}
        submitLabel={t('Add assets')}
        initial={initial}
        submit={({ customerId, targets }) =>
          dataProvider.call('POST /customers/:id/assets/paste', { id: customerId, body: { targets } })
        }
        draft="paste-assets"
        done={t('Assets added.')}
      >
        {customerInput}
        <Text
          source="targets"
          label={t('Hosts, ranges and URLs')}
          multiline
          minRows={6}
          validate={REQUIRED}
          helperText={t('One on each line. Those that are known already are left as they are.')}
        />
      </FormDialog>
      <FormDialog<Asset>
        label={t('New asset')}
        button={MAIN}
        submitLabel={t('Add asset')}
        initial={{ ...initial, criticality: 'medium' }}
        submit={add}
        draft="new-asset"
        done={t('Asset added.')}
      >
        {customerInput}
        <AddressInputs />
        <DetailInputs />
      </FormDialog>
    </>
  );
}

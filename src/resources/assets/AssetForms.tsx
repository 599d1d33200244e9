import { useState, type ReactElement } from 'react';
import { SelectInput } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import { parseTarget } from '@contract/addresses';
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
      helperText="Separated by commas"
    />
  );
}

function DetailInputs(): ReactElement {
  return (
    <>
      <InputRow>
        <Text source="name" label="Name" />
        <SelectInput
          source="criticality"
          label="Criticality"
          choices={choicesOf(CRITICALITY_LABELS)}
          validate={REQUIRED}
        />
      </InputRow>
      <InputRow>
        <Text source="environment" label="Environment" />
        <Text source="owner" label="Owner" />
      </InputRow>
      <TagsInput source="tags" label="Tags" />
    </>
  );
}

function AddressInputs(): ReactElement {
  return (
    <InputRow>
      <Text
        source="address"
        label="Address"
        validate={REQUIRED}
        helperText="A host, range or URL, or an app’s or account’s id"
      />
      <SelectInput
        source="type"
        label="Type"
        choices={choicesOf(ASSET_TYPE_LABELS)}
        helperText="Left empty, it follows from the address"
      />
    </InputRow>
  );
}

export function CorrectAddress({ asset: { id, address, type, version } }: { asset: Asset }): ReactElement {
  return (
    <FormDialog
      label="Correct the address"
      submitLabel="Save"
      text="An address can be corrected until a test is signed for it."
      initial={{ address, type: parseTarget(address)?.type === type ? null : type, version }}
      submit={dataProvider.submitTo('POST /assets/:id/address', { id })}
      done="Address corrected."
    >
      <AddressInputs />
    </FormDialog>
  );
}

export function EditAsset({ asset }: { asset: Asset }): ReactElement {
  return (
    <FormDialog<Asset>
      label="Edit"
      button={MAIN}
      title={`Edit ${asset.address}`}
      submitLabel="Save"
      initial={asset}
      submit={useSave('assets')}
      done="Asset saved."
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
        title="Import assets"
        text="Each row becomes an asset. One whose address is known already is updated."
        call="POST /customers/:id/assets/import"
        id={importInto}
      >
        {!own && <RecordPicker resource="customers" label="Customer" value={importInto} onChange={setImportInto} />}
      </ImportDialog>
      <FormDialog<{ customerId: string; targets: string }>
        label="Paste a list"
        submitLabel="Add assets"
        initial={initial}
        submit={({ customerId, targets }) =>
          dataProvider.call('POST /customers/:id/assets/paste', { id: customerId, body: { targets } })
        }
        draft="paste-assets"
        done="Assets added."
      >
        {customerInput}
        <Text
          source="targets"
          label="Hosts, ranges and URLs"
          multiline
          minRows={6}
          validate={REQUIRED}
          helperText="One on each line. Those that are known already are left as they are."
        />
      </FormDialog>
      <FormDialog<Asset>
        label="New asset"
        button={MAIN}
        submitLabel="Add asset"
        initial={{ ...initial, criticality: 'medium' }}
        submit={add}
        draft="new-asset"
        done="Asset added."
      >
        {customerInput}
        <AddressInputs />
        <DetailInputs />
      </FormDialog>
    </>
  );
}

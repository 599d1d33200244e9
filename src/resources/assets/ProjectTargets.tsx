import type { ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { ASSET_TYPE_LABELS } from '@contract/labels';
import type { Asset } from '@contract/schemas/assets';
import { dataProvider } from '../../dataProvider';
import { useAll } from '../../dataProvider/hooks';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { Identity } from '../../ui/Identity';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { RelatedList } from '../../ui/lists/RelatedList';
import { StatusChip } from '../../ui/StatusChip';

const Column = DataTable.Col<Asset>;

function AddTargets({ projectId, button }: { projectId: string; button?: ButtonProps }): ReactElement {
  return (
    <FormDialog
      label="Add to scope"
      button={button}
      submit={dataProvider.submitTo('POST /projects/:id/scope', { id: projectId })}
      draft={`scope:${projectId}`}
      done="Scope updated."
    >
      <Text
        source="targets"
        label="Hosts, ranges and URLs"
        multiline
        minRows={6}
        autoFocus
        validate={REQUIRED}
        helperText="One on each line, such as app.example.com, 192.0.2.0/24 or https://example.com/shop"
      />
    </FormDialog>
  );
}

export function ProjectTargets({ projectId, canChange }: { projectId: string; canChange: boolean }): ReactElement {
  const signed = useAll('assessments', { projectId, stage: ['scheduled', 'testing'] }).data ?? [];
  const unauthorized = new Set(signed.flatMap(({ unauthorizedAssetIds }) => unauthorizedAssetIds ?? []));
  return (
    <RelatedList
      title="In scope"
      resource="assets"
      filter={{ projectId }}
      sort={{ field: 'address', order: 'ASC' }}
      actions={canChange && <AddTargets projectId={projectId} />}
    >
      <RecordTable
        empty={{
          title: 'Nothing in scope yet',
          text: 'The scope lists what the testers may touch. The customer signs it before each test.',
        }}
      >
        <Column
          source="address"
          label="Target"
          render={({ id, address, name }) => (
            <>
              <Identity name={address} details={[name !== address && name]} />
              {unauthorized.has(id) && <StatusChip label="Not authorized" tone="error" />}
            </>
          )}
        />
        <Column source="type" label="Type" sx={fromTablet} render={({ type }) => ASSET_TYPE_LABELS[type]} />
        {canChange && (
          <Column
            label="Action"
            align="right"
            render={({ id, address }) => (
              <FormDialog
                label="Remove"
                button={{ size: 'small', variant: 'text' }}
                title={`Take ${address} out of scope?`}
                isDestructive
                submit={() => dataProvider.call('DELETE /projects/:id/scope/:assetId', { id: projectId, assetId: id })}
                done="Scope updated."
              />
            )}
          />
        )}
      </RecordTable>
    </RelatedList>
  );
}

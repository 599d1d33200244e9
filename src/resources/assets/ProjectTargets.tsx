import type { ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { t } from '@contract/i18n';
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
      label={t('Add to scope')}
      button={button}
      submit={dataProvider.submitTo('POST /projects/:id/scope', { id: projectId })}
      draft={`scope:${projectId}`}
      done={t('Scope updated.')}
    >
      <Text
        source="targets"
        label={t('Hosts, ranges and URLs')}
        multiline
        minRows={6}
        autoFocus
        validate={REQUIRED}
        helperText={t('One on each line, such as app.example.com, 192.0.2.0/24 or https://example.com/shop')}
      />
    </FormDialog>
  );
}

export function ProjectTargets({ projectId, canChange }: { projectId: string; canChange: boolean }): ReactElement {
  const signed = useAll('assessments', { projectId, stage: ['scheduled', 'testing'] }).data ?? [];
  const unauthorized = new Set(signed.flatMap(({ unauthorizedAssetIds }) => unauthorizedAssetIds ?? []));
  return (
    <RelatedList
      title={t('In scope')}
      resource="assets"
      filter={{ projectId }}
      sort={{ field: 'address', order: 'ASC' }}
      actions={canChange && <AddTargets projectId={projectId} />}
    >
      <RecordTable
        empty={{
          title: t('Nothing in scope yet'),
          text: t('The scope lists what the testers may touch. The customer signs it before each test.'),
        }}
      >
        <Column
          source="address"
          label={t('Target')}
          render={({ id, address, name }) => (
            <>
              <Identity name={address} details={[name !== address && name]} />
              {unauthorized.has(id) && <StatusChip label={t('Not authorized')} tone="error" />}
            </>
          )}
        />
        <Column source="type" label={t('Type')} sx={fromTablet} render={({ type }) => ASSET_TYPE_LABELS[type]} />
        {canChange && (
          <Column
            label={t('Action')}
            align="right"
            render={({ id, address }) => (
              <FormDialog
                label={t('Remove')}
                button={{ size: 'small', variant: 'text' }}
                title={t('Take {address} out of scope?', { address })}
                isDestructive
                submit={() => dataProvider.call('DELETE /projects/:id/scope/:assetId', { id: projectId, assetId: id })}
                done={t('Scope updated.')}
              />
            )}
          />
        )}
      </RecordTable>
    </RelatedList>
  );
}

import type { ReactElement } from 'react';
import { SelectInput, useGetMany, useListContext } from 'react-admin';
import { t } from '@contract/i18n';
import type { Asset } from '@contract/schemas/assets';
import { dataProvider } from '../../dataProvider';
import { useAll } from '../../dataProvider/hooks';
import { useActsAs } from '../../state/session';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED } from '../../ui/forms/inputs';
import { TagsInput } from './AssetForms';

export function MakeTargets({ assets }: { assets: Asset[] }): ReactElement {
  const { data = [] } = useAll('projects', { customerId: assets[0]?.customerId }, { enabled: assets.length > 0 });
  return (
    <FormDialog<{ projectId: string }>
      label={t('Put in scope')}
      text={t('A test that is already signed needs a new authorization before it may touch them.')}
      submit={({ projectId }) =>
        dataProvider.call('POST /projects/:id/scope/assets', {
          id: projectId,
          body: { assetIds: assets.map(({ id }) => id) },
        })
      }
      done={t('Scope updated.')}
    >
      <SelectInput source="projectId" label={t('Project')} choices={data} optionText="name" validate={REQUIRED} />
    </FormDialog>
  );
}

/** What can be done with the rows that are picked in the list, beyond setting one field. */
export function SelectedAssets(): ReactElement {
  const { selectedIds: ids, onUnselectItems } = useListContext();
  const { data: picked = [] } = useGetMany<Asset>('assets', { ids });
  const isManager = useActsAs()('manager');
  return (
    <>
      <FormDialog
        label={t('Tag::verb')}
        title={t('Tag {count, plural, one {# asset} other {# assets}}', { count: ids.length })}
        submitLabel={t('Apply')}
        submit={(tags) => dataProvider.call('POST /assets/tags', { body: { ...tags, ids } })}
        done={t('Tags changed.')}
      >
        <TagsInput source="add" label={t('Add tags')} />
        <TagsInput source="remove" label={t('Remove tags')} />
      </FormDialog>
      {isManager && <MakeTargets assets={picked} />}
      {isManager && ids.length > 1 && (
        <FormDialog<{ keptId: string }>
          label={t('Merge')}
          title={t('Merge {count, plural, one {# asset} other {# assets}}', { count: ids.length })}
          text={t(
            'The one that you keep takes over the others’ findings, scopes, tags and addresses. This cannot be undone.',
          )}
          isDestructive
          submit={({ keptId }) =>
            dataProvider
              .call('POST /assets/:id/merge', { id: keptId, body: { assetIds: ids } })
              .then(() => onUnselectItems())
          }
          done={t('Assets merged.')}
        >
          <SelectInput source="keptId" label={t('Keep')} choices={picked} optionText="address" validate={REQUIRED} />
        </FormDialog>
      )}
    </>
  );
}

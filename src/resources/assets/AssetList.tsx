import type { ReactElement } from 'react';
import { DataTable, useListContext } from 'react-admin';
import { t } from '@contract/i18n';
import { ASSET_TYPE_LABELS, CRITICALITY_LABELS } from '@contract/labels';
import type { Asset } from '@contract/schemas/assets';
import { useActsAs, useSession } from '../../state/session';
import { choicesFrom, choicesOf, dateOrBlank } from '../../ui/format';
import { Identity } from '../../ui/Identity';
import { ChoiceFilter } from '../../ui/lists/ChoiceFilter';
import { ListPage } from '../../ui/lists/ListPage';
import { fromDesktop, fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { AddAssets } from './AssetForms';
import { SelectedAssets } from './SelectedAssets';

const Column = DataTable.Col<Asset>;
const linkTo = ({ id }: Asset): string => `/app/assets/${id}`;

function AssetActions(): ReactElement | false {
  const { user } = useSession();
  const keepsInventory = useActsAs()('manager', 'customer-admin') && user.confirmed;
  return useListContext().selectedIds.length > 0 ? <SelectedAssets /> : keepsInventory && <AddAssets />;
}

/** Offers the tags of the rows on screen. */
function TagFilter(): ReactElement | false {
  const { data = [], filterValues } = useListContext<Asset>();
  const tags = [
    ...new Set([...data.flatMap((asset) => asset.tags), (filterValues as { tags?: string[] }).tags ?? []].flat()),
  ].sort();
  return tags.length > 0 && <ChoiceFilter label={t('Tag')} source="tags" choices={choicesFrom(tags)} />;
}

export default function AssetList(): ReactElement {
  const isStaff = useSession().user.accountType === 'staff';
  return (
    <ListPage
      title={t('Assets')}
      noun="asset"
      actions={<AssetActions />}
      filters={
        <>
          <ChoiceFilter label={t('Type')} source="type" choices={choicesOf(ASSET_TYPE_LABELS)} />
          <ChoiceFilter label={t('Criticality')} source="criticality" choices={choicesOf(CRITICALITY_LABELS)} />
          <ChoiceFilter
            label={t('State')}
            source="retired"
            choices={[
              { id: 'false', name: t('In use') },
              { id: 'true', name: t('Retired') },
            ]}
          />
          <TagFilter />
        </>
      }
    >
      <RecordTable
        linkTo={linkTo}
        empty={{
          title: t('No assets yet'),
          text: t('Hosts, applications and accounts appear here when they are added, put in a scope or scanned.'),
        }}
      >
        <Column
          source="name"
          label={t('Asset')}
          render={(asset) => (
            <Identity
              name={asset.name}
              to={linkTo(asset)}
              details={[
                asset.retired && t('Retired'),
                asset.name !== asset.address && asset.address,
                isStaff && asset.customer.name,
                asset.tags.join(', '),
              ]}
            />
          )}
        />
        <Column
          source="type"
          label={t('Type')}
          sx={{ ...fromTablet, whiteSpace: 'nowrap' }}
          render={({ type }) => ASSET_TYPE_LABELS[type]}
        />
        <Column
          source="criticality"
          label={t('Criticality')}
          sx={fromDesktop}
          render={({ criticality }) => CRITICALITY_LABELS[criticality]}
        />
        <Column
          source="lastTestedOn"
          label={t('Last tested')}
          sx={{ ...fromDesktop, whiteSpace: 'nowrap' }}
          render={({ lastTestedOn }) => dateOrBlank(lastTestedOn)}
        />
        <Column source="openFindings" label={t('Findings')} align="right" sortByOrder="DESC" />
      </RecordTable>
    </ListPage>
  );
}

import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { Stack } from '@mui/material';
import { t } from '@contract/i18n';
import { ASSET_TYPE_LABELS, CRITICALITY_LABELS } from '@contract/labels';
import { TEAM } from '@contract/roles';
import type { Asset } from '@contract/schemas/assets';
import { dataProvider } from '../../dataProvider';
import { useDeleteRecord, useRead } from '../../dataProvider/hooks';
import { useActsAs } from '../../state/session';
import { ActionButton } from '../../ui/ActionButton';
import { Facts } from '../../ui/Facts';
import { RecordTabs } from '../../ui/RecordTabs';
import { dateOrBlank, dayOf } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { ListIfAny } from '../../ui/lists/ListIfAny';
import { RelatedList } from '../../ui/lists/RelatedList';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { StatusChip } from '../../ui/StatusChip';
import { FindingTable } from '../findings/FindingTable';
import { PortTable } from '../scans/PortTable';
import { ScanTable } from '../scans/ScanTable';
import { CorrectAddress, EditAsset } from './AssetForms';
import { MakeTargets } from './SelectedAssets';

function AssetView({ asset }: { asset: Asset }): ReactElement {
  const { id, can, name, address, projects } = asset;
  const navigate = useNavigate();
  const remove = useDeleteRecord('assets');
  const isTeam = useActsAs()(...TEAM);
  const ports = useRead('GET /assets/:id/ports', { id }).data?.ports;
  const noPorts = {
    title: t('No open ports are known'),
    text: isTeam
      ? t('They appear when a scan of this asset is imported.')
      : t('They appear with the report of a test that scanned this asset.'),
  };
  return (
    <RecordPage
      title={name}
      status={asset.retired && <StatusChip label={t('Retired')} />}
      trail={[<RecordLink resource="customers" to={asset.customer} />]}
      summary={[ASSET_TYPE_LABELS[asset.type], name !== address && address].filter(Boolean).join(' · ')}
      actions={
        <>
          {can.includes('delete') && (
            <FormDialog
              label={t('Delete')}
              isFinal
              title={t('Delete {name}?', { name })}
              isDestructive
              submit={() => remove(id).then(() => navigate('/app/assets'))}
              done={t('Asset deleted.')}
            />
          )}
          {can.includes('retire') && (
            <FormDialog
              label={t('Retire')}
              title={t('Retire {name}?', { name })}
              text={t(
                'It leaves the scope of every project and is not tested again. Its findings and history stay, and you can restore it.',
              )}
              submit={() => dataProvider.call('POST /assets/:id/retire', { id })}
              done={t('Asset retired.')}
            />
          )}
          {can.includes('restore') && (
            <ActionButton
              label={t('Restore')}
              action={() => dataProvider.call('POST /assets/:id/restore', { id })}
              done={t('Asset restored.')}
            />
          )}
          {can.includes('correct') && <CorrectAddress asset={asset} />}
          {can.includes('scope') && <MakeTargets assets={[asset]} />}
          {can.includes('edit') && <EditAsset asset={asset} />}
        </>
      }
      aside={
        <>
          <Facts
            title={t('Asset')}
            facts={{
              [t('Criticality')]: CRITICALITY_LABELS[asset.criticality],
              [t('Environment')]: asset.environment,
              [t('Owner')]: asset.owner,
              [t('Tags')]: asset.tags.join(', '),
              [t('Also known as')]: asset.aliases.join('\n'),
            }}
          />
          <Facts
            title={t('Testing')}
            facts={{
              [t('In scope of')]:
                projects.length > 0
                  ? projects.map((project) => (
                      <div key={project.id}>
                        <RecordLink resource="projects" to={project} />
                      </div>
                    ))
                  : t('No project'),
              [t('Last tested')]: dateOrBlank(asset.lastTestedOn) || t('Not yet'),
            }}
          />
        </>
      }
    >
      <RecordTabs
        of="assets"
        record={asset}
        own={[
          {
            key: 'findings',
            label: t('Findings'),
            content: (
              <Stack spacing={3}>
                <RelatedList title={t('Open on this asset')} resource="findings" filter={{ openOn: id }}>
                  <FindingTable
                    empty={{
                      title: t('Nothing is open here'),
                      text: t('A finding is listed until it is fixed on this asset.'),
                    }}
                  />
                </RelatedList>
                <ListIfAny title={t('No longer open on this asset')} resource="findings" filter={{ closedOn: id }}>
                  <FindingTable />
                </ListIfAny>
              </Stack>
            ),
          },
          {
            key: 'ports',
            label: t('Ports'),
            count: ports?.length,
            content: (
              <PortTable
                title={t('Open ports')}
                ports={ports}
                empty={noPorts}
                last={{ label: t('Last seen'), render: ({ seenAt }) => dayOf(seenAt) }}
              />
            ),
          },
          isTeam && {
            key: 'scans',
            label: t('Scans'),
            content: (
              <RelatedList title={t('Scans')} resource="scans" filter={{ assetId: id }}>
                <ScanTable withinProject />
              </RelatedList>
            ),
          },
        ]}
      />
    </RecordPage>
  );
}

export default function AssetPage(): ReactElement {
  return <WithRecord<Asset>>{(asset) => <AssetView asset={asset} />}</WithRecord>;
}

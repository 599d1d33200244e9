import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { ASSET_TYPE_LABELS, CRITICALITY_LABELS } from '@contract/labels';
import { TEAM } from '@contract/roles';
import type { Asset } from '@contract/schemas/assets';
import type { OpenPort } from '@contract/schemas/scans';
import { useRead } from '../../dataProvider/hooks';
import { api } from '../../dataProvider/http';
import { useActsAs } from '../../state/session';
import { Facts } from '../../ui/Facts';
import { dateOrBlank, dayOf } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { RelatedList } from '../../ui/lists/RelatedList';
import { PageTabs } from '../../ui/PageTabs';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { FindingTable } from '../findings/FindingTable';
import { PortTable } from '../scans/PortTable';
import { ScanTable } from '../scans/ScanTable';
import { EditAsset } from './AssetForms';
import { PutInScope } from './SelectedAssets';

function AssetView({ asset }: { asset: Asset }): ReactElement {
  const { id, can, name, address, projects } = asset;
  const navigate = useNavigate();
  const isTeam = useActsAs()(...TEAM);
  const ports = useRead<{ ports: OpenPort[] }>(`assets/${id}/ports`).data?.ports;
  const noPorts = {
    title: 'No open ports are known',
    text: isTeam
      ? 'They appear when a scan of this asset is imported.'
      : 'They appear with the report of a test that scanned this asset.',
  };
  return (
    <RecordPage
      title={name}
      trail={[<RecordLink resource="customers" to={asset.customer} />]}
      summary={[ASSET_TYPE_LABELS[asset.type], name !== address && address].filter(Boolean).join(' · ')}
      actions={
        <>
          {can.includes('delete') && (
            <FormDialog
              label="Delete"
              title={`Delete ${name}?`}
              isDestructive
              submit={() => api.delete(`assets/${id}`).then(() => navigate('/app/assets'))}
              done="Asset deleted."
            />
          )}
          {can.includes('scope') && <PutInScope assets={[asset]} />}
          {can.includes('edit') && <EditAsset asset={asset} />}
        </>
      }
      aside={
        <>
          <Facts
            title="Asset"
            facts={{
              Criticality: CRITICALITY_LABELS[asset.criticality],
              Environment: asset.environment,
              Owner: asset.owner,
              Tags: asset.tags.join(', '),
              'Also known as': asset.aliases.join('\n'),
            }}
          />
          <Facts
            title="Testing"
            facts={{
              'In scope of':
                projects.length > 0
                  ? projects.map((project) => (
                      <div key={project.id}>
                        <RecordLink resource="projects" to={project} />
                      </div>
                    ))
                  : 'No project',
              'Last tested': dateOrBlank(asset.lastTestedOn) || 'Not yet',
            }}
          />
        </>
      }
    >
      <PageTabs
        tabs={[
          {
            key: 'findings',
            label: 'Findings',
            content: (
              <RelatedList title="Findings" resource="findings" filter={{ assetId: id }}>
                <FindingTable />
              </RelatedList>
            ),
          },
          {
            key: 'ports',
            label: 'Ports',
            count: ports?.length,
            content: (
              <PortTable
                title="Open ports"
                ports={ports}
                empty={noPorts}
                last={{ label: 'Last seen', render: ({ seenAt }) => dayOf(seenAt) }}
              />
            ),
          },
          isTeam && {
            key: 'scans',
            label: 'Scans',
            content: (
              <RelatedList title="Scans" resource="scans" filter={{ assetId: id }}>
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

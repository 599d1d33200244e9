import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import { SCAN_FORMAT_LABELS, SCAN_STATUS_LABELS } from '@contract/lifecycles/scans';
import type { Scan } from '@contract/schemas/scans';
import { listOf } from '@contract/text';
import { api, withFile } from '../../dataProvider/http';
import { FileButton } from '../../ui/FileButton';
import { dayOf } from '../../ui/format';
import { Identity } from '../../ui/Identity';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { RelatedList } from '../../ui/lists/RelatedList';
import { SeverityTally } from '../../ui/Severity';
import { statusChipOf } from '../../ui/StatusChip';

export const ScanStatus = statusChipOf(SCAN_STATUS_LABELS, { running: 'info', done: 'success', failed: 'error' });
export const isImporting = ({ status }: Scan): boolean => status === 'queued' || status === 'running';

const Column = DataTable.Col<Scan>;
const linkTo = ({ id }: Scan): string => `/app/scans/${id}`;

export function ScanTable({ withinProject = false }: { withinProject?: boolean }): ReactElement {
  const text = `Import ${listOf(Object.values(SCAN_FORMAT_LABELS), 'disjunction')} on a project’s Scans tab, and turn its results into findings.`;
  return (
    <RecordTable linkTo={linkTo} empty={{ title: 'No scans yet', text }}>
      <Column
        source="name"
        label="Scan"
        render={(scan) => (
          <Identity
            name={scan.name}
            to={linkTo(scan)}
            details={[
              !withinProject && scan.customer.name,
              scan.format && SCAN_FORMAT_LABELS[scan.format],
              dayOf(scan.createdAt),
            ]}
          />
        )}
      />
      <Column
        label="Observations"
        sx={fromTablet}
        render={({ summary }) => summary && <SeverityTally counts={summary.bySeverity} />}
      />
      <Column source="status" label="Status" render={({ status }) => <ScanStatus state={status} />} />
    </RecordTable>
  );
}

export function ProjectScans({ projectId }: { projectId: string }): ReactElement {
  const navigate = useNavigate();
  const send = async (file: File): Promise<void> =>
    navigate(linkTo((await api.post<{ scan: Scan }>('scans', withFile(file, { projectId }))).scan));
  return (
    <RelatedList
      title="Scans"
      resource="scans"
      filter={{ projectId }}
      isBusy={isImporting}
      actions={<FileButton label="Import a scan" send={send} />}
    >
      <ScanTable withinProject />
    </RelatedList>
  );
}

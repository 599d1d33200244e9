import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { t } from '@contract/i18n';
import { SCAN_FORMAT_LABELS, SCAN_STATUS_LABELS } from '@contract/lifecycles/scans';
import type { Scan } from '@contract/schemas/scans';
import { SeverityTally } from '../../shared/Severity';
import { dayOf } from '../../ui/format';
import { Identity } from '../../ui/Identity';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { StatusChip, statusChipOf } from '../../ui/StatusChip';

const Status = statusChipOf(SCAN_STATUS_LABELS, { running: 'info', done: 'success', failed: 'error' });

export const isScheduled = ({ status, runAt }: Scan): boolean =>
  status === 'queued' && runAt !== null && Date.parse(runAt) > Date.now();
export const isImporting = (scan: Scan): boolean =>
  (scan.status === 'queued' && !isScheduled(scan)) || scan.status === 'running';
export const scanPath = ({ id }: Scan): string => `/app/scans/${id}`;

export function ScanStatus({ scan }: { scan: Scan }): ReactElement {
  if (scan.columns) return <StatusChip label={t('Match its columns')} tone="warning" />;
  return isScheduled(scan) ? <StatusChip label={t('Scheduled')} tone="info" /> : <Status state={scan.status} />;
}

const Column = DataTable.Col<Scan>;

export function ScanTable({ withinProject = false }: { withinProject?: boolean }): ReactElement {
  return (
    <RecordTable
      linkTo={scanPath}
      empty={{
        title: t('No scans yet'),
        text: t('Import a scanner’s file on a project’s Scans tab, and turn its results into findings.'),
      }}
    >
      <Column
        source="name"
        label={t('Scan')}
        render={(scan) => (
          <Identity
            name={scan.name}
            to={scanPath(scan)}
            details={[
              !withinProject && scan.customer.name,
              scan.format && SCAN_FORMAT_LABELS[scan.format],
              dayOf(scan.scannedAt ?? scan.runAt ?? scan.createdAt),
            ]}
          />
        )}
      />
      <Column
        label={t('Results')}
        sx={fromTablet}
        render={({ summary }) => summary && <SeverityTally counts={summary.bySeverity} />}
      />
      <Column source="status" label={t('Status')} render={(scan) => <ScanStatus scan={scan} />} />
    </RecordTable>
  );
}

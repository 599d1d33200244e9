import { Alert, Button, LinearProgress, Typography } from '@mui/material';
import { type ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { Link } from 'react-router-dom';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import { SCAN_FORMAT_LABELS } from '@contract/lifecycles/scans';
import type { Observation, PortChange, Scan } from '@contract/schemas/scans';
import { dataProvider } from '../../dataProvider';
import { useRead } from '../../dataProvider/hooks';
import { SeverityChip, SeverityTally } from '../../shared/Severity';
import { ActionButton } from '../../ui/ActionButton';
import { RecordTabs } from '../../ui/RecordTabs';
import { formatSize } from '../../ui/format';
import { Identity } from '../../ui/Identity';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { RelatedList } from '../../ui/lists/RelatedList';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { StatusChip } from '../../ui/StatusChip';
import { MatchColumns } from './MatchColumns';
import { PortTable } from './PortTable';
import { isImporting, isScheduled, ScanStatus } from './ScanTable';
import { Triage } from './triage/Triage';

const Column = DataTable.Col<Observation>;

function Gone({ scanId }: { scanId: string }): ReactElement {
  return (
    <RelatedList
      title={t('Looked for, and no longer found')}
      resource={`scans/${scanId}/gone`}
      sort={{ field: 'severity', order: 'DESC' }}
    >
      <RecordTable
        empty={{
          title: t('Nothing is gone'),
          text: t('Only what this scan covered is compared with earlier scans by the same tool.'),
        }}
      >
        <Column
          source="title"
          label={t('Observation')}
          render={({ title, host, place }) => <Identity name={title} details={[host, place]} />}
        />
        <Column
          source="severity"
          label={t('Severity')}
          sx={fromTablet}
          render={({ severity }) => <SeverityChip severity={severity} />}
        />
        <Column
          label={t('Finding')}
          align="right"
          render={({ findingId }) =>
            findingId && (
              <Button component={Link} to={`/app/findings/${findingId}`} size="small" variant="outlined">
                {t('Worth a retest')}
              </Button>
            )
          }
        />
      </RecordTable>
    </RelatedList>
  );
}

function Results({ scan }: { scan: Scan }): ReactElement {
  const { id, changes } = scan;
  const ports = useRead('GET /scans/:id/ports', { id }).data?.ports;
  const state = ({ change }: PortChange): ReactElement =>
    change === 'opened' ? (
      <StatusChip label={t('Opened')} tone="warning" />
    ) : (
      <StatusChip label={t('Closed')} tone="success" />
    );
  const noChanges = {
    title: t('No port has opened or closed'),
    text: t('Ports are compared on hosts that this tool has scanned before.'),
  };
  return (
    <RecordTabs
      of="scans"
      record={scan}
      own={[
        {
          key: 'triage',
          label: t('Observations'),
          count: changes && changes.new + changes.still,
          content: <Triage scan={scan} />,
        },
        { key: 'gone', label: t('Gone'), count: changes?.gone, content: <Gone scanId={id} /> },
        {
          key: 'ports',
          label: t('Port changes'),
          count: ports?.length,
          content: (
            <PortTable
              title={t('Port changes')}
              ports={ports}
              empty={noChanges}
              last={{ label: t('Change'), render: state }}
            />
          ),
        },
      ]}
    />
  );
}

function factsOf({ format, summary, changes, size, scannedAt, createdBy, createdAt }: Scan): string {
  const compared =
    changes &&
    changes.still + changes.gone > 0 &&
    t('{new, number} new, {still, number} still there, {gone, number} gone', {
      new: changes.new,
      still: changes.still,
      gone: changes.gone,
    });
  return [
    format && SCAN_FORMAT_LABELS[format],
    scannedAt && scannedAt !== createdAt && t('Scanned {scannedAt}', { scannedAt: formatInstant(scannedAt) }),
    summary?.hosts && t('{count, plural, one {# host} other {# hosts}}', { count: summary.hosts }),
    compared,
    size && formatSize(size),
    `${createdBy.name}, ${formatInstant(createdAt)}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

function ScanView({ scan }: { scan: Scan }): ReactElement {
  const { id, can, summary, progress, columns, error, runAt } = scan;
  return (
    <RecordPage
      title={scan.name}
      trail={[
        <RecordLink resource="customers" to={scan.customer} />,
        <RecordLink resource="projects" to={scan.project} />,
      ]}
      status={<ScanStatus scan={scan} />}
      summary={factsOf(scan)}
      actions={
        can.includes('cancel') ? (
          <ActionButton
            label={t('Stop')}
            action={() => dataProvider.call('POST /scans/:id/cancel', { id })}
            done={t('Stopped.')}
          />
        ) : (
          summary && <SeverityTally counts={summary.bySeverity} none="" />
        )
      }
    >
      {isScheduled(scan) && runAt && (
        <Alert severity="info">
          {t('It starts at {runAt}, if the authorization still holds then.', { runAt: formatInstant(runAt) })}
        </Alert>
      )}
      {scan.status === 'running' && progress === null && (
        <Typography color="textSecondary">
          {t('You can leave this page. The results will be here when it ends.')}
        </Typography>
      )}
      {isImporting(scan) && (
        <LinearProgress
          aria-label={t('Importing')}
          variant={progress === null ? 'indeterminate' : 'determinate'}
          value={progress ?? undefined}
        />
      )}
      {error && <Alert severity={columns ? 'info' : 'error'}>{error}</Alert>}
      {scan.status === 'cancelled' && (
        <Alert severity="info">{t('This scan was stopped. Nothing of it was kept.')}</Alert>
      )}
      {columns && <MatchColumns scan={scan} columns={columns} />}
      {scan.status === 'done' && <Results scan={scan} />}
    </RecordPage>
  );
}

export default function ScanPage(): ReactElement {
  return <WithRecord<Scan> isBusy={isImporting}>{(scan) => <ScanView scan={scan} />}</WithRecord>;
}

import { Alert, Box, LinearProgress } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable, SelectInput, useListContext } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import { formatInstant } from '@contract/dates';
import { OBSERVATION_STATUS_LABELS, SCAN_FORMAT_LABELS } from '@contract/lifecycles/scans';
import type { Assessment } from '@contract/schemas/assessments';
import type { Observation, Promotion, Scan } from '@contract/schemas/scans';
import { countOf } from '@contract/text';
import { useAll } from '../../dataProvider/hooks';
import { api } from '../../dataProvider/http';
import { Facts } from '../../ui/Facts';
import { formatSize } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED } from '../../ui/forms/inputs';
import { Identity } from '../../ui/Identity';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { RelatedList } from '../../ui/lists/RelatedList';
import { SearchBox } from '../../ui/lists/SearchBox';
import { SelectPage, SelectRow } from '../../ui/lists/SelectBox';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { SeverityChip, SeverityTally } from '../../ui/Severity';
import { isImporting, ScanStatus } from './ScanTable';

const Column = DataTable.Col<Observation>;

function Promote({ scan }: { scan: Scan }): ReactElement {
  const { selectedIds, onUnselectItems } = useListContext();
  const navigate = useNavigate();
  const { data: open = [] } = useAll<Assessment>('assessments', {
    projectId: scan.projectId,
    stage: ['testing', 'draft'],
  });

  async function submit({ assessmentId }: Promotion): Promise<void> {
    await api.post(`scans/${scan.id}/promote`, { assessmentId, observationIds: selectedIds });
    onUnselectItems();
    await navigate(`/app/assessments/${assessmentId}`);
  }

  return (
    <FormDialog
      label="Promote to findings"
      button={{ variant: 'contained', disabled: selectedIds.length === 0 }}
      text={`${countOf(selectedIds.length, 'observation')} selected. Those of one rule become one finding, with a location for each.`}
      submitLabel="Promote"
      initial={{ assessmentId: open[0]?.id }}
      submit={submit}
      done="The observations are now findings."
    >
      <SelectInput
        source="assessmentId"
        label="Assessment"
        choices={open}
        optionText="name"
        validate={REQUIRED}
        helperText={open.length === 0 && 'Start testing on one of this project’s assessments first.'}
      />
    </FormDialog>
  );
}

function Observations({ scan }: { scan: Scan }): ReactElement {
  const actions = (
    <>
      <Box sx={{ width: 220 }}>
        <SearchBox />
      </Box>
      <Promote scan={scan} />
    </>
  );
  return (
    <RelatedList
      title="Observations"
      resource={`scans/${scan.id}/observations`}
      sort={{ field: 'severity', order: 'DESC' }}
      perPage={50}
      actions={actions}
    >
      <RecordTable empty={{ title: 'This scan found nothing', text: 'The file was read whole, and holds no results.' }}>
        <Column
          label={<SelectPage />}
          sx={{ width: 48, pr: '0 !important' }}
          render={({ id, title, host }) => <SelectRow id={id} name={`${title} on ${host}`} />}
        />
        <Column
          source="title"
          label="Observation"
          render={({ title, host, place }) => <Identity name={title} details={[host, place]} />}
        />
        <Column source="severity" label="Severity" render={({ severity }) => <SeverityChip severity={severity} />} />
        <Column
          source="status"
          label="Status"
          sx={fromTablet}
          render={({ status, findingId }) =>
            findingId ? (
              <RecordLink resource="findings" to={{ id: findingId, name: OBSERVATION_STATUS_LABELS[status] }} />
            ) : (
              OBSERVATION_STATUS_LABELS[status]
            )
          }
        />
      </RecordTable>
    </RelatedList>
  );
}

function ScanView({ scan }: { scan: Scan }): ReactElement {
  const { summary, format } = scan;
  return (
    <RecordPage
      title={scan.name}
      trail={[
        <RecordLink resource="customers" to={scan.customer} />,
        <RecordLink resource="projects" to={scan.project} />,
      ]}
      status={<ScanStatus state={scan.status} />}
      aside={
        <Facts
          title="Scan"
          facts={{
            Format: format && SCAN_FORMAT_LABELS[format],
            Hosts: summary?.hosts,
            Observations: summary && <SeverityTally counts={summary.bySeverity} />,
            Size: formatSize(scan.size),
            Imported: `${scan.createdBy.name}\n${formatInstant(scan.createdAt)}`,
          }}
        />
      }
    >
      {isImporting(scan) && <LinearProgress aria-label="Importing" />}
      {scan.error && <Alert severity="error">{scan.error}</Alert>}
      {scan.status === 'done' && <Observations scan={scan} />}
    </RecordPage>
  );
}

export default function ScanPage(): ReactElement {
  return <WithRecord<Scan> isBusy={isImporting}>{(scan) => <ScanView scan={scan} />}</WithRecord>;
}

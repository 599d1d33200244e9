import { Button, CircularProgress, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { formatInstant } from '@contract/dates';
import { REPORT_FORMAT_LABELS } from '@contract/labels';
import type { Assessment } from '@contract/schemas/assessments';
import type { Report, Upload } from '@contract/schemas/files';
import { api, withFile } from '../../dataProvider/http';
import { ActionButton } from '../../ui/ActionButton';
import { FileButton } from '../../ui/FileButton';
import { dayOf, formatSize } from '../../ui/format';
import { Identity } from '../../ui/Identity';
import { fromTablet, RecordTable } from '../../ui/lists/RecordTable';
import { RelatedList } from '../../ui/lists/RelatedList';

const KIND_LABELS = { preview: 'Preview', submitted: 'Submitted draft', final: 'Final report' };
const ReportColumn = DataTable.Col<Report>;
const UploadColumn = DataTable.Col<Upload>;
const isRendering = ({ status }: Report): boolean => status === 'queued' || status === 'running';

function ReportFile({ report }: { report: Report }): ReactElement {
  if (isRendering(report)) return <CircularProgress size={20} aria-label="Rendering" />;
  if (report.status === 'failed') return <Typography color="error">{report.error}</Typography>;
  return (
    <Button href={report.url} size="small" variant="outlined">
      Download {REPORT_FORMAT_LABELS[report.format]}
    </Button>
  );
}

export function Reports({ assessment: { id, can } }: { assessment: Assessment }): ReactElement {
  const path = `assessments/${id}/reports`;
  const previews =
    can.includes('preview') &&
    Object.entries(REPORT_FORMAT_LABELS).map(([format, label]) => (
      <ActionButton key={format} label={`Preview as ${label}`} action={() => api.post(path, { format })} />
    ));
  return (
    <RelatedList title="Report files" resource={path} perPage={10} isBusy={isRendering} actions={previews}>
      <RecordTable
        empty={{
          title: 'No report yet',
          text: previews
            ? 'Render a preview to see the report as it stands.'
            : 'The report appears here once it has been proofread and approved.',
        }}
      >
        <ReportColumn
          label="Report"
          render={({ kind, createdAt, size }) => (
            <Identity
              name={KIND_LABELS[kind]}
              details={[formatInstant(createdAt), size !== null && formatSize(size)]}
            />
          )}
        />
        <ReportColumn label="File" align="right" render={(report) => <ReportFile report={report} />} />
      </RecordTable>
    </RelatedList>
  );
}

export function Uploads({ assessmentId }: { assessmentId: string }): ReactElement {
  const path = `assessments/${assessmentId}/uploads`;
  return (
    <RelatedList
      title="Files"
      resource={path}
      actions={
        <FileButton label="Upload a file" send={(file) => api.post(path, withFile(file))} done="File uploaded." />
      }
    >
      <RecordTable
        empty={{
          title: 'No files yet',
          text: 'Diagrams, API descriptions and screenshots for this test are kept here.',
        }}
      >
        <UploadColumn
          source="name"
          label="File"
          render={({ name, size, createdBy }) => <Identity name={name} details={[formatSize(size), createdBy.name]} />}
        />
        <UploadColumn source="createdAt" label="Added" sx={fromTablet} render={({ createdAt }) => dayOf(createdAt)} />
        <UploadColumn
          label="Action"
          align="right"
          render={({ url }) => (
            <Button href={url} download size="small">
              Download
            </Button>
          )}
        />
      </RecordTable>
    </RelatedList>
  );
}

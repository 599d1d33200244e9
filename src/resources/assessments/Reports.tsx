import { Button, CircularProgress, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { formatInstant } from '@contract/dates';
import { REPORT_FORMAT_LABELS } from '@contract/labels';
import type { Assessment } from '@contract/schemas/assessments';
import type { Report } from '@contract/schemas/files';
import { api } from '../../dataProvider/http';
import { ActionButton } from '../../ui/ActionButton';
import { dayOf, formatSize } from '../../ui/format';
import { Identity } from '../../ui/Identity';
import { RecordTable } from '../../ui/lists/RecordTable';
import { RelatedList } from '../../ui/lists/RelatedList';

const KIND_LABELS = { preview: 'Preview', submitted: 'Submitted draft', final: 'Final report' };
const Column = DataTable.Col<Report>;
const isRendering = ({ status }: Report): boolean => status === 'queued' || status === 'running';

function ReportFile({ report }: { report: Report }): ReactElement {
  if (isRendering(report)) return <CircularProgress size={20} aria-label="Rendering" />;
  if (report.status === 'failed') return <Typography color="error">{report.error}</Typography>;
  return (
    <Button href={report.url} size="small" variant={report.superseded ? 'text' : 'outlined'}>
      Download {REPORT_FORMAT_LABELS[report.format]}
    </Button>
  );
}

function History({
  report: { kind, createdAt, createdBy, size, superseded, review },
}: {
  report: Report;
}): ReactElement {
  return (
    <>
      <Identity
        name={superseded ? 'Earlier report, since corrected' : KIND_LABELS[kind]}
        details={[formatInstant(createdAt), createdBy?.name, size !== null && formatSize(size)]}
      />
      {review && (
        <Typography
          color={review.approved ? 'success' : 'error'}
          sx={{ mt: 0.5, whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}
        >
          {review.approved ? 'Approved' : 'Sent back'} by {review.reviewer.name} on {dayOf(review.createdAt)}
          {review.reason && `: ${review.reason}`}
        </Typography>
      )}
    </>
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
        <Column label="Report" render={(report) => <History report={report} />} />
        <Column label="File" align="right" render={(report) => <ReportFile report={report} />} />
      </RecordTable>
    </RelatedList>
  );
}

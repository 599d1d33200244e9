import { Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable } from 'react-admin';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import { REPORT_FORMAT_LABELS } from '@contract/labels';
import type { Assessment } from '@contract/schemas/assessments';
import type { Report } from '@contract/schemas/files';
import { dataProvider } from '../../dataProvider';
import { useSession } from '../../state/session';
import { ActionButton } from '../../ui/ActionButton';
import { FileButton } from '../../ui/FileButton';
import { dayOf, entriesOf, formatSize } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { Identity } from '../../ui/Identity';
import { RecordTable } from '../../ui/lists/RecordTable';
import { RelatedList } from '../../ui/lists/RelatedList';
import { QUIET } from '../../ui/MoreActions';
import { rich } from '../../ui/rich';
import { FurtherDocuments } from './FurtherDocuments';
import { isRendering, RenderedFile, RenderProblems } from './RenderedFile';

const Column = DataTable.Col<Report>;

function titleOf({ kind, edition, superseded, uploaded, name }: Report): string {
  if (kind === 'final')
    return superseded
      ? t('Earlier report, since corrected, version {edition}', { edition })
      : t('Final report, version {edition}', { edition });
  if (uploaded) return `${kind === 'preview' ? t('Uploaded') : t('Submitted upload')}: ${name}`;
  return kind === 'preview' ? t('Preview') : t('Submitted draft');
}

function History({ report }: { report: Report }): ReactElement {
  const { kind, createdAt, createdBy, size, review, sha256, uploaded } = report;
  return (
    <>
      <Identity
        name={titleOf(report)}
        details={[formatInstant(createdAt), createdBy?.name, size !== null && formatSize(size)]}
      />
      {kind === 'final' && sha256 && (
        <Typography variant="caption" component="div" color="textSecondary" sx={{ overflowWrap: 'anywhere' }}>
          {rich('SHA-256 {code}', { code: <code>{sha256}</code> })}
        </Typography>
      )}
      {uploaded && kind === 'preview' && (
        <Typography sx={{ mt: 0.5 }}>
          {t('Submitting sends this file to proofreading, in place of the portal’s report.')}
        </Typography>
      )}
      {review && (
        <Typography
          color={review.approved ? 'success' : 'error'}
          sx={{ mt: 0.5, whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}
        >
          {review.approved
            ? t('Approved by {reviewer} on {createdAt}', {
                reviewer: review.reviewer.name,
                createdAt: dayOf(review.createdAt),
              })
            : t('Sent back by {reviewer} on {createdAt}', {
                reviewer: review.reviewer.name,
                createdAt: dayOf(review.createdAt),
              })}
          {review.reason && `: ${review.reason}`}
        </Typography>
      )}
      <RenderProblems file={report} />
    </>
  );
}

const NOT_SHARED = {
  title: t('No report to show'),
  text: t('You see an approved report only while the customer chooses to share its results with you.'),
};

export function Reports({ assessment }: { assessment: Assessment }): ReactElement {
  const isPartner = useSession().user.accountType === 'vendor';
  const { id, can } = assessment;
  const mayPreview = can.includes('preview');
  const actions = (
    <>
      {can.includes('submit') && (
        <FileButton
          label={t('Upload a report')}
          accept=".pdf,.docx"
          button={{ variant: 'text' }}
          send={(file) => dataProvider.call('POST /assessments/:id/reports/upload', { id, file })}
          done={t('Uploaded. Submit it for proofreading when you are ready.')}
        />
      )}
      {mayPreview &&
        entriesOf(REPORT_FORMAT_LABELS).map(([format, label]) => (
          <ActionButton
            key={format}
            label={t('Preview as {label}', { label })}
            action={() => dataProvider.call('POST /assessments/:id/reports', { id, body: { format } })}
          />
        ))}
    </>
  );
  return (
    <>
      <RelatedList
        title={t('Report files')}
        resource={`assessments/${id}/reports`}
        perPage={10}
        isBusy={isRendering}
        actions={actions}
      >
        <RecordTable
          empty={
            isPartner
              ? NOT_SHARED
              : {
                  title: t('No report yet'),
                  text: mayPreview
                    ? t('Render a preview to see the report as it stands.')
                    : t('The report appears here once it has been proofread and approved.'),
                }
          }
        >
          <Column label={t('Report')} render={(report) => <History report={report} />} />
          <Column
            label={t('File')}
            align="right"
            render={(report) => (
              <Stack spacing={0.5} sx={{ alignItems: 'end' }}>
                <RenderedFile file={report} />
                {report.can.includes('delete') && can.includes('submit') && (
                  <FormDialog
                    label={t('Withdraw')}
                    isFinal
                    button={QUIET}
                    isDestructive
                    text={t('{report} is deleted from the portal.', { report: report.name })}
                    submit={() =>
                      dataProvider.call('DELETE /assessments/:id/reports/:uploadId', { id, uploadId: report.id })
                    }
                  />
                )}
              </Stack>
            )}
          />
        </RecordTable>
      </RelatedList>
      <FurtherDocuments assessment={assessment} />
    </>
  );
}

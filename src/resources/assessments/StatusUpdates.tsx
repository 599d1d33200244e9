import { Alert, Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { AutocompleteInput } from 'react-admin';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Assessment } from '@contract/schemas/assessments';
import type { StatusUpdate } from '@contract/schemas/status-updates';
import { listOf } from '@contract/text';
import { dataProvider } from '../../dataProvider';
import { useAll, useCreateRecord, useDeleteRecord } from '../../dataProvider/hooks';
import { MarkdownInput } from '../../editor/MarkdownInput';
import { SeverityChip } from '../../shared/Severity';
import { ActionButton } from '../../ui/ActionButton';
import { FormDialog, MAIN, SMALL } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { useSave } from '../../ui/forms/useSave';
import { Identity } from '../../ui/Identity';
import { Markdown } from '../../ui/Markdown';
import { QUIET, Row, Rows } from '../../ui/Rows';
import { Section } from '../../ui/Section';
import { StatusChip } from '../../ui/StatusChip';
import { MarkReady } from '../findings/MarkReady';
import { CheckList } from './CheckResults';

const textInputs = (
  <>
    <Text source="title" label={t('Title')} autoFocus validate={REQUIRED} />
    <MarkdownInput source="summary" label={t('Summary')} />
  </>
);
const detailsInput = <MarkdownInput source="details" label={t('What the customer should know now')} />;

function AttachInputs({ update }: { update: StatusUpdate }): ReactElement {
  const { data = [] } = useAll(
    'findings',
    { projectId: update.projectId },
    { sort: { field: 'number', order: 'DESC' } },
  );
  const choices = data
    .filter(({ id }) => !update.findings.some((carried) => carried.id === id))
    .map(({ id, reference, title }) => ({ id, name: `${reference} ${title}` }));
  return (
    <>
      <AutocompleteInput
        source="findingId"
        label={t('Finding')}
        choices={choices}
        optionText="name"
        validate={REQUIRED}
      />
      {detailsInput}
    </>
  );
}

function Carried({
  update,
  finding,
}: {
  update: StatusUpdate;
  finding: StatusUpdate['findings'][number];
}): ReactElement {
  const { id, title, reference, severity, details, writing } = finding;
  const path = `statusupdates/${update.id}/findings/${id}`;
  const actions = update.can.includes('edit') && (
    <>
      <ActionButton
        label={t('Take out')}
        button={QUIET}
        action={() =>
          dataProvider.call('DELETE /statusupdates/:id/findings/:findingId', { id: update.id, findingId: id })
        }
      />
      <FormDialog
        label={t('Details')}
        button={QUIET}
        title={title}
        submitLabel={t('Save')}
        initial={{ details, version: update.version }}
        submit={dataProvider.submitTo('POST /statusupdates/:id/findings/:findingId', { id: update.id, findingId: id })}
        draft={path}
      >
        {detailsInput}
      </FormDialog>
      {writing === 'draft' ? <MarkReady id={id} button={SMALL} /> : <StatusChip label={t('Ready')} tone="success" />}
    </>
  );
  return (
    <Box sx={{ borderTop: 1, borderColor: 'divider' }}>
      <Row actions={actions}>
        <SeverityChip severity={severity} />
        <Identity name={title} to={`/app/findings/${id}`} details={[reference]} />
      </Row>
      {details && (
        <Box sx={{ px: 2, pb: 2 }}>
          <Markdown text={details} />
        </Box>
      )}
    </Box>
  );
}

function OpenUpdateActions({ update, customer }: { update: StatusUpdate; customer: string }): ReactElement {
  const { id, findings, version } = update;
  const remove = useDeleteRecord('statusupdates');
  const drafts = findings.filter(({ writing }) => writing === 'draft').map(({ reference }) => reference);
  const published =
    findings.length > 0
      ? `, ${t('and {count, plural, one {# finding} other {# findings}} will be published as now written, without proofreading', { count: findings.length })}`
      : '';
  return (
    <Box
      sx={{
        display: 'flex',
        flexWrap: 'wrap',
        alignItems: 'center',
        justifyContent: 'flex-end',
        gap: 1,
        p: 2,
        borderTop: 1,
        borderColor: 'divider',
      }}
    >
      <FormDialog
        label={t('Discard')}
        isFinal
        button={{ variant: 'text' }}
        title={t('Discard this update?')}
        text={t('Its findings stay as they are.')}
        isDestructive
        submit={() => remove(id)}
      />
      <FormDialog<StatusUpdate>
        label={t('Edit')}
        title={t('Edit status update')}
        submitLabel={t('Save')}
        initial={update}
        submit={useSave('statusupdates')}
        draft={id}
      >
        {textInputs}
      </FormDialog>
      <FormDialog
        label={t('Attach a finding')}
        submitLabel={t('Attach')}
        submit={dataProvider.submitTo('POST /statusupdates/:id/findings', { id })}
        draft={`attach:${id}`}
      >
        <AttachInputs update={update} />
      </FormDialog>
      <FormDialog
        label={t('End and publish')}
        isFinal
        button={MAIN}
        text={t('{customer} will see this update{published}. It cannot be changed afterward.', { customer, published })}
        initial={{ version }}
        submit={dataProvider.submitTo('POST /statusupdates/:id/end', { id })}
        done={t('The customer can see the update.')}
      >
        {findings.length > 0 ? (
          <>
            {drafts.length > 0 && (
              <Alert severity="warning">{t('Mark {drafts} ready first.', { drafts: listOf(drafts) })}</Alert>
            )}
            <CheckList assessmentId={update.assessmentId} among={findings.map((finding) => finding.id)} isBrief />
          </>
        ) : undefined}
      </FormDialog>
    </Box>
  );
}

function Update({ update, customer }: { update: StatusUpdate; customer: string }): ReactElement {
  const { title, summary, endedAt, createdBy, findings, can } = update;
  return (
    <Section
      title={title}
      flush
      actions={!endedAt && <StatusChip label={t('Open: only the team sees it')} tone="warning" />}
    >
      <Box sx={{ p: 2 }}>
        <Typography variant="caption" component="div" color="textSecondary" sx={{ mb: summary ? 1 : 0 }}>
          {createdBy.name} · {formatInstant(endedAt ?? update.createdAt)}
        </Typography>
        {summary && <Markdown text={summary} />}
      </Box>
      {findings.map((finding) => (
        <Carried key={finding.id} {...{ update, finding }} />
      ))}
      {can.includes('end') && <OpenUpdateActions {...{ update, customer }} />}
    </Section>
  );
}

export function StatusUpdates({ assessment: { id, can, customer } }: { assessment: Assessment }): ReactElement {
  const create = useCreateRecord('statusupdates');
  const path = `assessments/${id}/statusupdates`;
  return (
    <>
      {can.includes('postUpdate') && (
        <Box sx={{ textAlign: 'right' }}>
          <FormDialog
            label={t('New status update')}
            text={t('It stays with the team until you end it. Attach findings to publish them ahead of the report.')}
            submitLabel={t('Open update')}
            submit={(values) => create(values, `assessments/${id}`)}
            draft={path}
          >
            {textInputs}
          </FormDialog>
        </Box>
      )}
      <Rows
        list={useAll(`assessments/${id}/statusupdates`)}
        empty={{
          title: t('No status updates yet'),
          text: t('The testers post their progress here, with any finding that should not wait for the report.'),
        }}
      >
        {(updates) => updates.map((update) => <Update key={update.id} update={update} customer={customer.name} />)}
      </Rows>
    </>
  );
}

import { Box, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { SelectInput } from 'react-admin';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { RETEST_STATUS_LABELS } from '@contract/lifecycles/findings';
import type { Retest } from '@contract/schemas/remediation';
import { dataProvider } from '../../dataProvider';
import { useAll, useRead } from '../../dataProvider/hooks';
import { ActionButton } from '../../ui/ActionButton';
import { CopyBox } from '../../ui/CopyBox';
import { dayOf } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { Markdown } from '../../ui/Markdown';
import { QUIET } from '../../ui/Rows';
import { Section } from '../../ui/Section';
import { statusChipOf } from '../../ui/StatusChip';

const Result = statusChipOf(RETEST_STATUS_LABELS, { waiting: 'info', fixed: 'success', open: 'warning' });

function EngineerInput({ retestId }: { retestId: string }): ReactElement {
  const engineers = useRead('GET /retests/:id/engineers', { id: retestId }).data?.engineers;
  return (
    <SelectInput
      source="assigneeId"
      label={t('Engineer')}
      choices={engineers ?? []}
      optionText="name"
      isPending={!engineers}
      emptyText={t('Nobody')}
      helperText={t('To list someone else, a manager adds them to the project’s team.')}
    />
  );
}

function summaryOf({ status, recordedAt, dueOn, engineer }: Retest): string {
  if (recordedAt)
    return t('Retested on {recordedAt} by {engineer}', { recordedAt: dayOf(recordedAt), engineer: engineer?.name });
  return status === 'waiting'
    ? engineer
      ? t('Due on {dueOn}, with {engineer}', { dueOn: formatDate(dueOn), engineer: engineer.name })
      : t('Due on {dueOn}', { dueOn: formatDate(dueOn) })
    : '';
}

function OneRetest({ retest }: { retest: Retest }): ReactElement {
  const { id, can, requestedBy, note, evidence, locations } = retest;
  const [secret, setSecret] = useState<string>();
  return (
    <Stack spacing={1} sx={{ p: 2, overflowWrap: 'anywhere', '& + &': { borderTop: 1, borderColor: 'divider' } }}>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
        <Result state={retest.status} />
        <Typography sx={{ mr: 'auto', fontWeight: 600 }}>{summaryOf(retest)}</Typography>
        {can.includes('reveal') && !secret && (
          <ActionButton
            label={t('Show credentials')}
            button={QUIET}
            action={async () => setSecret((await dataProvider.call('POST /retests/:id/reveal', { id })).secret)}
          />
        )}
        {can.includes('assign') && (
          <FormDialog
            label={t('Choose the engineer')}
            button={QUIET}
            submitLabel={t('Save')}
            initial={{ assigneeId: retest.engineerId }}
            submit={dataProvider.submitTo('POST /retests/:id/assign', { id })}
          >
            <EngineerInput retestId={id} />
          </FormDialog>
        )}
      </Box>
      {(requestedBy || note) && (
        <Typography color="textSecondary" sx={{ whiteSpace: 'pre-line' }}>
          {requestedBy
            ? t('{requestedBy} asked on {createdAt}', {
                requestedBy: requestedBy.name,
                createdAt: dayOf(retest.createdAt),
              })
            : t('Requested on {createdAt}', { createdAt: dayOf(retest.createdAt) })}
          {note ? `: ${note}` : '.'}
        </Typography>
      )}
      {secret && retest.hasCredentials && <CopyBox text={secret} />}
      {evidence && <Markdown text={evidence} />}
      {locations.map((location) => (
        <div key={location.id}>
          {location.name}: <strong>{location.result === 'fixed' ? t('fixed') : t('still open')}</strong>
          {location.evidence && <Markdown text={location.evidence} />}
        </div>
      ))}
    </Stack>
  );
}

export function FindingRetests({ findingId }: { findingId: string }): ReactElement | false {
  const { data = [] } = useAll('retests', { findingId }, { sort: { field: 'createdAt', order: 'DESC' } });
  return (
    data.length > 0 && (
      <Section title={t('Retests')} flush>
        {data.map((retest) => (
          <OneRetest key={retest.id} retest={retest} />
        ))}
      </Section>
    )
  );
}

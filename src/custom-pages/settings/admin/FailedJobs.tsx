import type { ReactElement } from 'react';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import type { FailedJob } from '@contract/schemas/jobs';
import { eventLabel } from '@contract/words/events';
import { dataProvider } from '../../../dataProvider';
import { ActionButton } from '../../../ui/ActionButton';
import { Section } from '../../../ui/Section';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { SettingRow, WithReply } from '../../../ui/settings';
import { StatusChip } from '../../../ui/StatusChip';

function JobRow({ job: { id, name, action, about, problem, createdAt, nextTryAt } }: { job: FailedJob }): ReactElement {
  return (
    <SettingRow
      title={about ? `${eventLabel(action)}: ${about}` : eventLabel(action)}
      text={
        <>
          {problem ?? t('It failed before the last restore.')}
          <br />
          <code>{name}</code> · {formatInstant(createdAt)}
          {nextTryAt && ` · ${t('Next try {nextTryAt}', { nextTryAt: formatInstant(nextTryAt) })}`}
        </>
      }
    >
      <StatusChip label={nextTryAt ? t('Still trying') : t('Given up')} tone="warning" />
      <ActionButton
        label={t('Retry now')}
        action={() => dataProvider.call('POST /jobs/:id/retry', { id })}
        done={t('The job is queued again.')}
      />
      {!nextTryAt && (
        <FormDialog
          label={t('Discard')}
          title={t('Discard this job?')}
          text={t('What it was to do stays undone.')}
          isDestructive
          submit={() => dataProvider.call('DELETE /jobs/:id', { id })}
        />
      )}
    </SettingRow>
  );
}

export default function FailedJobs(): ReactElement {
  return (
    <WithReply read="GET /jobs">
      {({ jobs }) => (
        <Section
          title={t('Failed jobs')}
          flush
          actions={
            jobs.length > 1 && (
              <ActionButton
                label={t('Retry all')}
                action={() => dataProvider.call('POST /jobs/retry')}
                done={t('The jobs are queued again.')}
              />
            )
          }
        >
          {jobs.map((job) => (
            <JobRow key={job.id} job={job} />
          ))}
          {jobs.length === 0 && (
            <SettingRow
              title={t('Nothing has failed')}
              text={t(
                'Mail, reports and imports run in the background. One that fails is shown here, and is tried again by itself for a while.',
              )}
            />
          )}
        </Section>
      )}
    </WithReply>
  );
}

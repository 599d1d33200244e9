import type { ReactElement } from 'react';
import { formatInstant } from '@contract/dates';
import type { FailedJob } from '@contract/schemas/jobs';
import { capitalize } from '@contract/text';
import { dataProvider } from '../../../dataProvider';
import { ActionButton } from '../../../ui/ActionButton';
import { Section } from '../../../ui/Section';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { SettingRow, WithReply } from '../../../ui/settings';
import { StatusChip } from '../../../ui/StatusChip';

const inWords = (name: string): string => capitalize(name.replace(/[-.]/g, ' '));

function JobRow({ job: { id, name, action, about, problem, createdAt, nextTryAt } }: { job: FailedJob }): ReactElement {
  return (
    <SettingRow
      title={about ? `${inWords(name)}: ${about}` : inWords(name)}
      text={
        <>
          {problem ?? 'It failed before the last restore.'}
          <br />
          {inWords(action)} · {formatInstant(createdAt)}
          {nextTryAt && ` · Next try ${formatInstant(nextTryAt)}`}
        </>
      }
    >
      <StatusChip label={nextTryAt ? 'Still trying' : 'Given up'} tone="warning" />
      <ActionButton
        label="Retry now"
        action={() => dataProvider.call('POST /jobs/:id/retry', { id })}
        done="The job is queued again."
      />
      {!nextTryAt && (
        <FormDialog
          label="Discard"
          title="Discard this job?"
          text="What it was to do stays undone."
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
          title="Failed jobs"
          flush
          actions={
            jobs.length > 1 && (
              <ActionButton
                label="Retry all"
                action={() => dataProvider.call('POST /jobs/retry')}
                done="The jobs are queued again."
              />
            )
          }
        >
          {jobs.map((job) => (
            <JobRow key={job.id} job={job} />
          ))}
          {jobs.length === 0 && (
            <SettingRow
              title="Nothing has failed"
              text="Mail, reports and imports run in the background. One that fails is shown here, and is tried again by itself for a while."
            />
          )}
        </Section>
      )}
    </WithReply>
  );
}

import { t } from '@contract/i18n';
import type { Extension } from '@contract/schemas/deadlines';
import type { Finding } from '@contract/schemas/findings';
import { Alert, AlertTitle, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { DateInput } from 'react-admin';
import { formatDate } from '@contract/dates';
import { OPEN_STATUSES } from '@contract/lifecycles/findings';
import { dataProvider } from '../../dataProvider';
import { useRead } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';

type Due = Pick<Finding, 'id' | 'status' | 'dueOn' | 'acceptedUntil' | 'can'>;

const isRunning = ({ dueOn, acceptedUntil, status, can }: Due): boolean =>
  can.includes('comment') && dueOn !== null && !acceptedUntil && OPEN_STATUSES.includes(status);

function useWaiting(finding: Due): Extension | undefined {
  const extensions = useRead('GET /findings/:id/extensions', { id: finding.id, enabled: isRunning(finding) }).data
    ?.extensions;
  return isRunning(finding) ? extensions?.find(({ status }) => status === 'waiting') : undefined;
}

export function AskForTime({ finding }: { finding: Due }): ReactElement | null {
  if (useWaiting(finding) || !isRunning(finding)) return null;
  return (
    <FormDialog
      label={t('Ask for more time')}
      button={{ size: 'small' }}
      text={t('The customer’s admin decides. Until then the present deadline stands.')}
      submitLabel={t('Ask')}
      done={t('Your request is waiting for a decision.')}
      draft={`extension:${finding.id}`}
      submit={dataProvider.submitTo('POST /findings/:id/extensions', { id: finding.id })}
    >
      <DateInput source="dueOn" label={t('New deadline')} validate={REQUIRED} />
      <Text source="reason" label={t('Reason')} multiline minRows={3} validate={REQUIRED} />
    </FormDialog>
  );
}

export function WaitingExtension({ finding }: { finding: Due }): ReactElement | null {
  const waiting = useWaiting(finding);
  const decides = useSession().user.roles.includes('customer-admin');
  if (!waiting) return null;
  const submit = dataProvider.submitTo('POST /findings/:id/extensions/:extensionId', {
    id: finding.id,
    extensionId: waiting.id,
  });
  return (
    <Alert severity="warning" sx={{ whiteSpace: 'pre-line' }}>
      <AlertTitle>
        {t('{requestedBy} asks for time until {dueOn}', {
          requestedBy: waiting.requestedBy?.name ?? t('Someone'),
          dueOn: formatDate(waiting.dueOn),
        })}
      </AlertTitle>
      {waiting.reason}
      {decides && (
        <Stack direction="row" spacing={1} sx={{ mt: 1.5 }}>
          {[true, false].map((approve) => (
            <FormDialog
              key={String(approve)}
              label={approve ? t('Approve') : t('Decline')}
              title={
                approve
                  ? t('Move the deadline to {dueOn}?', { dueOn: formatDate(waiting.dueOn) })
                  : t('Keep the present deadline?')
              }
              button={approve ? MAIN : undefined}
              initial={{ approve }}
              submit={submit}
            >
              <Text source="answer" label={t('Note')} multiline />
            </FormDialog>
          ))}
        </Stack>
      )}
    </Alert>
  );
}

import { Alert, AlertTitle, Box } from '@mui/material';
import type { ReactElement } from 'react';
import { formatDate, formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Assessment } from '@contract/schemas/assessments';
import { useAll } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { ConfirmUser } from '../users/UserTable';
import { RecordPaper } from './Authorization';

/** A manager must confirm a customer's admin whom a seller invited before that admin can sign. */
export function UnconfirmedUsers({ customerId }: { customerId: string }): ReactElement[] {
  const { data = [] } = useAll('users', { customerId, confirmed: false, status: ['invited', 'active'] });
  return data.map((user) => (
    <Alert key={user.id} severity="warning" action={<ConfirmUser user={user} />}>
      {t('{user} ({email}) was invited by {invitedBy}, and cannot authorize tests or read results until confirmed.', {
        user: user.name,
        email: user.email,
        invitedBy: user.invitedBy?.name ?? t('a seller'),
      })}
    </Alert>
  ));
}

/** What the assessment is waiting for. */
export function NextStep({ assessment }: { assessment: Assessment }): ReactElement {
  const { stage, can, authorized, authorization, rejectionReason, correctionReason, hold, customer } = assessment;
  const { user, firm } = useSession();
  const isCustomer = user.accountType === 'customer';
  const needsSignature = !authorized && (stage === 'scheduled' || stage === 'testing');
  const signer = isCustomer
    ? can.includes('authorize')
      ? 'you'
      : t('a confirmed admin of your company')
    : customer.name;
  return (
    <>
      {assessment.onHold && (
        <Alert severity="error" sx={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
          <AlertTitle>{t('On hold: no testing until a manager resumes it')}</AlertTitle>
          {hold && `${hold.by.name}, ${formatInstant(hold.since)}: ${hold.reason}`}
        </Alert>
      )}
      {stage === 'cancelled' && (
        <Alert severity="info">
          {t('This assessment was cancelled. {cancelReason}', { cancelReason: assessment.cancelReason })}
        </Alert>
      )}
      {assessment.deliveredAt && (stage === 'testing' || stage === 'draft') && (
        <Alert severity="info" sx={{ whiteSpace: 'pre-line' }}>
          {t('The report is being corrected. The last one stands until the next is approved. {correctionReason}', {
            correctionReason,
          })}
        </Alert>
      )}
      {stage === 'unscheduled' && !can.includes('schedule') && (
        <Alert severity="info">{t('A manager will set the dates and the testers.')}</Alert>
      )}
      {stage === 'scheduled' && authorized && authorization && authorization.startsOn > firm.today && (
        <Alert severity="info">
          {t('It is authorized. Testing can start on {startsOn}.', { startsOn: formatDate(authorization.startsOn) })}
        </Alert>
      )}
      {stage === 'scheduled' && authorized && authorization && authorization.endsOn < firm.today && (
        <Alert severity="warning">
          {t('The signed days ended on {endsOn}. It needs new dates and a new signature.', {
            endsOn: formatDate(authorization.endsOn),
          })}
        </Alert>
      )}
      {needsSignature && (
        <Alert severity="warning">
          {authorization
            ? t('The scope or the dates have changed since they were signed, so {signer} must authorize them again.', {
                signer,
              })
            : t('Testing cannot start until it is authorized by {signer}.', { signer })}
          {can.includes('recordPaper') && (
            <Box sx={{ mt: 1 }}>
              <RecordPaper assessment={assessment} button={{ size: 'small', color: 'inherit' }} />
            </Box>
          )}
        </Alert>
      )}
      {can.includes('schedule') && <UnconfirmedUsers customerId={customer.id} />}
      {rejectionReason && (
        <Alert severity="error" sx={{ whiteSpace: 'pre-line' }}>
          <AlertTitle>{t('The report was sent back')}</AlertTitle>
          {rejectionReason}
        </Alert>
      )}
    </>
  );
}

import { Alert, AlertTitle, Box } from '@mui/material';
import type { ReactElement } from 'react';
import { formatDate, formatInstant } from '@contract/dates';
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
      {user.name} ({user.email}) was invited by {user.invitedBy?.name ?? 'a seller'}, and cannot authorize tests or read
      results until confirmed.
    </Alert>
  ));
}

/** What the assessment is waiting for. */
export function NextStep({ assessment }: { assessment: Assessment }): ReactElement {
  const { stage, can, authorized, authorization, rejectionReason, correctionReason, hold, customer } = assessment;
  const { user, firm } = useSession();
  const isCustomer = user.accountType === 'customer';
  const needsSignature = !authorized && (stage === 'scheduled' || stage === 'testing');
  const signer = isCustomer ? (can.includes('authorize') ? 'you' : 'a confirmed admin of your company') : customer.name;
  return (
    <>
      {assessment.onHold && (
        <Alert severity="error" sx={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
          <AlertTitle>On hold: no testing until a manager resumes it</AlertTitle>
          {hold && `${hold.by.name}, ${formatInstant(hold.since)}: ${hold.reason}`}
        </Alert>
      )}
      {stage === 'cancelled' && <Alert severity="info">This assessment was cancelled. {assessment.cancelReason}</Alert>}
      {assessment.deliveredAt && (stage === 'testing' || stage === 'draft') && (
        <Alert severity="info" sx={{ whiteSpace: 'pre-line' }}>
          The report is being corrected. The last one stands until the next is approved. {correctionReason}
        </Alert>
      )}
      {stage === 'unscheduled' && !can.includes('schedule') && (
        <Alert severity="info">A manager will set the dates and the testers.</Alert>
      )}
      {stage === 'scheduled' && authorized && authorization && authorization.startsOn > firm.today && (
        <Alert severity="info">It is authorized. Testing can start on {formatDate(authorization.startsOn)}.</Alert>
      )}
      {stage === 'scheduled' && authorized && authorization && authorization.endsOn < firm.today && (
        <Alert severity="warning">
          The signed days ended on {formatDate(authorization.endsOn)}. It needs new dates and a new signature.
        </Alert>
      )}
      {needsSignature && (
        <Alert severity="warning">
          {authorization
            ? `The scope or the dates have changed since they were signed, so ${signer} must authorize them again.`
            : `Testing cannot start until it is authorized by ${signer}.`}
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
          <AlertTitle>The report was sent back</AlertTitle>
          {rejectionReason}
        </Alert>
      )}
    </>
  );
}

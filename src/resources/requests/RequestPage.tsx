import { Alert, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link, useNavigate } from 'react-router-dom';
import type { TestRequest } from '@contract/schemas/requests';
import { dataProvider } from '../../dataProvider';
import { ScopingAnswers } from '../../shared/ScopingAnswers';
import { useActsAs, useSession } from '../../state/session';
import { ActionButton } from '../../ui/ActionButton';
import { Facts } from '../../ui/Facts';
import { dayOf } from '../../ui/format';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { Section } from '../../ui/Section';
import { RequestStatus, wishedDays } from './RequestTable';

function RequestActions({ request: { id, can, round, quote, status } }: { request: TestRequest }): ReactElement {
  const navigate = useNavigate();
  const schedules = useActsAs()('manager') && status === 'open';
  const withdraw = (): Promise<unknown> => dataProvider.call('POST /requests/:id/withdraw', { id });
  async function makeQuote(): Promise<void> {
    await navigate(`/app/quotes/${(await dataProvider.call('POST /requests/:id/quote', { id })).quote.id}`);
  }
  return (
    <>
      {can.includes('withdraw') && (
        <FormDialog label="Withdraw" title="Withdraw this request?" submit={withdraw} done="Request withdrawn." />
      )}
      {can.includes('revoke') && (
        <ActionButton label="Revoke the link" action={withdraw} done="The link no longer works." />
      )}
      {can.includes('decline') && (
        <FormDialog
          label="Decline"
          title="Decline this request"
          submit={dataProvider.submitTo('POST /requests/:id/decline', { id })}
          done="Request declined."
        >
          <Text
            source="reason"
            label="Reason"
            multiline
            validate={REQUIRED}
            helperText="It is mailed to whoever asked."
          />
        </FormDialog>
      )}
      {can.includes('passOn') && (
        <FormDialog
          label="Pass to the seller"
          text="For a request that the paid round does not cover. The seller is asked to quote it."
          submit={() => dataProvider.call('POST /requests/:id/pass', { id })}
          done="Passed to the seller."
        />
      )}
      {can.includes('quote') && (
        <ActionButton label="Make a quote" button={MAIN} action={makeQuote} done="Quote drafted." />
      )}
      {round && (
        <Button component={Link} to={`/app/assessments/${round.id}`} variant={schedules ? 'contained' : 'outlined'}>
          {schedules ? 'Schedule the paid round' : 'Open the assessment'}
        </Button>
      )}
      {quote && (
        <Button component={Link} to={`/app/quotes/${quote.id}`} variant="contained">
          Open quote {quote.name}
        </Button>
      )}
    </>
  );
}

function nextStep({ status, round, quote, email, closeReason }: TestRequest, isCustomer: boolean): string {
  if (status === 'invited') return `The questions were mailed to ${email}.`;
  if (status === 'declined') return `Declined: ${closeReason}`;
  if (status === 'quoted' && !quote) return 'Your quote is being written.';
  if (status !== 'open') return '';
  if (round) return `“${round.name}” is paid for already, so this needs dates and no quote.`;
  return isCustomer ? 'We have your request, and will answer with a quote.' : '';
}

const words = (title: string, text: string): ReactElement | null =>
  text ? (
    <Section title={title}>
      <Typography sx={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>{text}</Typography>
    </Section>
  ) : null;

function RequestView({ request }: { request: TestRequest }): ReactElement {
  const notice = nextStep(request, useSession().user.accountType === 'customer');
  return (
    <RecordPage
      title={request.name}
      trail={[<RecordLink resource="customers" to={request.customer} />]}
      status={<RequestStatus state={request.status} />}
      actions={<RequestActions request={request} />}
      notices={notice && <Alert severity={request.status === 'declined' ? 'warning' : 'info'}>{notice}</Alert>}
      aside={
        <Facts
          title="Request"
          facts={{
            By: request.askedBy,
            Email: request.email,
            On: dayOf(request.createdAt),
            Testing: wishedDays(request),
          }}
        />
      }
    >
      <ScopingAnswers services={request.lines} />
      {words('Targets', request.targets)}
      {words('Note', request.note)}
    </RecordPage>
  );
}

export default function RequestPage(): ReactElement {
  return <WithRecord<TestRequest>>{(request) => <RequestView request={request} />}</WithRecord>;
}

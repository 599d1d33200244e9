import { Alert, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link, useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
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
        <FormDialog
          label={t('Withdraw')}
          title={t('Withdraw this request?')}
          submit={withdraw}
          done={t('Request withdrawn.')}
        />
      )}
      {can.includes('revoke') && (
        <ActionButton label={t('Revoke the link')} action={withdraw} done={t('The link no longer works.')} />
      )}
      {can.includes('decline') && (
        <FormDialog
          label={t('Decline')}
          title={t('Decline this request')}
          submit={dataProvider.submitTo('POST /requests/:id/decline', { id })}
          done={t('Request declined.')}
        >
          <Text
            source="reason"
            label={t('Reason')}
            multiline
            validate={REQUIRED}
            helperText={t('It is mailed to whoever asked.')}
          />
        </FormDialog>
      )}
      {can.includes('passOn') && (
        <FormDialog
          label={t('Pass to the seller')}
          text={t('For a request that the paid round does not cover. The seller is asked to quote it.')}
          submit={() => dataProvider.call('POST /requests/:id/pass', { id })}
          done={t('Passed to the seller.')}
        />
      )}
      {can.includes('quote') && (
        <ActionButton label={t('Make a quote')} button={MAIN} action={makeQuote} done={t('Quote drafted.')} />
      )}
      {round && (
        <Button component={Link} to={`/app/assessments/${round.id}`} variant={schedules ? 'contained' : 'outlined'}>
          {schedules ? t('Schedule the paid round') : t('Open the assessment')}
        </Button>
      )}
      {quote && (
        <Button component={Link} to={`/app/quotes/${quote.id}`} variant="contained">
          {t('Open quote {quote}', { quote: quote.name })}
        </Button>
      )}
    </>
  );
}

function nextStep({ status, round, quote, email, closeReason }: TestRequest, isCustomer: boolean): string {
  if (status === 'invited') return t('The questions were mailed to {email}.', { email });
  if (status === 'declined') return t('Declined: {closeReason}', { closeReason });
  if (status === 'quoted' && !quote) return t('Your quote is being written.');
  if (status !== 'open') return '';
  if (round) return t('“{round}” is paid for already, so this needs dates and no quote.', { round: round.name });
  return isCustomer ? t('We have your request, and will answer with a quote.') : '';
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
          title={t('Request')}
          facts={{
            [t('By')]: request.askedBy,
            [t('Email')]: request.email,
            [t('On')]: dayOf(request.createdAt),
            [t('Testing')]: wishedDays(request),
          }}
        />
      }
    >
      <ScopingAnswers services={request.lines} />
      {words(t('Targets'), request.targets)}
      {words(t('Note'), request.note)}
    </RecordPage>
  );
}

export default function RequestPage(): ReactElement {
  return <WithRecord<TestRequest>>{(request) => <RequestView request={request} />}</WithRecord>;
}

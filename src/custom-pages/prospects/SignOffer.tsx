import { Alert, Button, Stack } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { formatMoney } from '@contract/money';
import type { Offer } from '@contract/schemas/quotes';
import { authProvider } from '../../authProvider';
import { saveResponse } from '../../dataProvider/download';
import { ApiFailure, messageOf } from '../../dataProvider/failure';
import { Facts } from '../../ui/Facts';
import { AuthField, AuthForm, AuthHeading } from '../auth/AuthForm';
import { Linked } from './Linked';

function OfferPdf({ token, label }: { token: string; label: string }): ReactElement {
  const [state, setState] = useState<'loading' | { error: unknown }>();
  function download(): void {
    setState('loading');
    authProvider
      .open('POST /offer/pdf', { body: { token } })
      .then(saveResponse)
      .then(
        () => setState(undefined),
        (error: unknown) => setState({ error }),
      );
  }
  return (
    <>
      <Button onClick={download} loading={state === 'loading'} variant="outlined" size="large">
        {label}
      </Button>
      {typeof state === 'object' && <Alert severity="error">{messageOf(state.error)}</Alert>}
    </>
  );
}

function Signing({ token, first }: { token: string; first: Offer }): ReactElement {
  const [offer, setOffer] = useState(first);
  const [step, setStep] = useState<'read' | 'sign' | 'change'>('read');
  const back = (
    <Button onClick={() => setStep('read')} sx={{ mt: 1 }} fullWidth>
      {t('Back')}
    </Button>
  );
  function show(reply: { offer: Offer }): void {
    setOffer(reply.offer);
    setStep('read');
  }
  async function mailCode(): Promise<void> {
    // One that was mailed a moment ago still works.
    await authProvider.call('POST /offer/code', { body: { token } }).catch((error: unknown) => {
      if (!(error instanceof ApiFailure && error.status === 429)) throw error;
    });
    setStep('sign');
  }

  if (offer.status !== 'sent')
    return (
      <Stack spacing={2.5}>
        <AuthHeading
          title={t('Quote {offer} is signed', { offer: offer.name })}
          text={t('{answeredByName} accepted it for {customerName}.', {
            answeredByName: offer.answeredByName,
            customerName: offer.customerName,
          })}
        />
        <OfferPdf token={token} label={t('Download the signed copy')} />
      </Stack>
    );
  if (step === 'change')
    return (
      <>
        <AuthForm<{ text: string }>
          title={t('Ask for a change')}
          text={t('The quote stays open, and its sender is told.')}
          submitLabel={t('Send')}
          submit={({ text }) => authProvider.call('POST /offer/changerequest', { body: { token, text } }).then(show)}
        >
          <AuthField name="text" label={t('What should be different')} multiline minRows={3} required autoFocus />
        </AuthForm>
        {back}
      </>
    );
  if (step === 'sign')
    return (
      <>
        <AuthForm<Record<'code' | 'name' | 'purchaseOrder', string>>
          title={t('Sign quote {offer}', { offer: offer.name })}
          text={t(
            'We mailed a code to {email}. Your name, the time, your network address and the PDF’s hash are recorded.',
            { email: offer.email },
          )}
          submitLabel={t('Sign for {customerName}', { customerName: offer.customerName })}
          submit={(values) => authProvider.call('POST /offer/accept', { body: { ...values, token } }).then(show)}
        >
          <AuthField name="code" label={t('Code from the mail')} required autoFocus autoComplete="one-time-code" />
          <AuthField name="name" label={t('Your full name')} required autoComplete="name" />
          <AuthField name="purchaseOrder" label={t('Purchase order')} helperText={t('If invoices must carry one')} />
        </AuthForm>
        {back}
      </>
    );
  return (
    <>
      <AuthForm
        key="read"
        title={t('Quote {offer}', { offer: offer.name })}
        text={t('For {customerName}', { customerName: offer.customerName })}
        submitLabel={t('Mail me a code to sign')}
        submit={mailCode}
      >
        <Facts
          facts={{
            [t('Services')]: offer.services,
            [t('Total')]: formatMoney(offer.total, offer.currency),
            [t('Valid until')]: offer.validUntil && formatDate(offer.validUntil),
          }}
        />
        {offer.changeRequest && (
          <Alert severity="info" sx={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
            {t('Change asked for: {changeRequest}', { changeRequest: offer.changeRequest })}
          </Alert>
        )}
        <OfferPdf token={token} label={t('Read the statement of work (PDF)')} />
      </AuthForm>
      <Button onClick={() => setStep('change')} sx={{ mt: 1 }} fullWidth>
        {t('Ask for a change')}
      </Button>
    </>
  );
}

export default function SignOffer(): ReactElement {
  return <Linked read="POST /offer/open">{({ offer }, token) => <Signing token={token} first={offer} />}</Linked>;
}

import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { QUOTE_VALID_DAYS } from '@contract/constants';
import { t } from '@contract/i18n';
import type { Quote } from '@contract/schemas/quotes';
import { dataProvider } from '../../dataProvider';
import { useSession } from '../../state/session';
import { ActionButton } from '../../ui/ActionButton';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { rich } from '../../ui/rich';
import { ConvertQuote } from './ConvertQuote';
import { isTimeToRevise, ReviseQuote } from './QuoteExtras';
import { PdfLink } from './QuoteStatement';

export function QuoteActions({ quote }: { quote: Quote }): ReactElement {
  const { user } = useSession();
  const { id, can, name, customer, subscriptionId } = quote;
  const isBuyer = user.accountType === 'customer';
  const mailing = quote.canBeMailed
    ? t('The PDF is mailed to its admins or, until it has any, to its contact with a link for signing.')
    : t('It has no admin and no contact email, so nothing will be mailed: download the PDF and pass it on.');

  return (
    <>
      {quote.total !== undefined && (
        <ActionButton label={t('Download PDF')} action={() => dataProvider.download('GET /quotes/:id/pdf', { id })} />
      )}
      {can.includes('edit') && (
        <Button component={Link} to="?edit" variant="outlined">
          {t('Edit')}
        </Button>
      )}
      {can.includes('send') && quote.gaps?.length === 0 && (
        <FormDialog
          label={t('Send quote')}
          isFinal
          button={MAIN}
          title={t('Send {name}?', { name })}
          text={t('Its lines and prices are frozen, and {customer} can accept it for {days} days. {mailing}', {
            customer: customer.name,
            days: QUOTE_VALID_DAYS,
            mailing,
          })}
          submit={() => dataProvider.call('POST /quotes/:id/send', { id, body: { version: quote.version } })}
          done={t('Quote sent.')}
        />
      )}
      {can.includes('askChange') && (
        <FormDialog
          label={t('Ask for a change')}
          text={t('The quote stays open, and its sender is told.')}
          submitLabel={t('Send')}
          submit={dataProvider.submitTo('POST /quotes/:id/changerequest', { id })}
          draft={`change-request:${id}`}
          done={t('Your wish has been sent.')}
        >
          <Text
            source="text"
            label={t('What should be different')}
            multiline
            minRows={3}
            autoFocus
            validate={REQUIRED}
          />
        </FormDialog>
      )}
      {can.includes('decline') && (
        <FormDialog
          label={isBuyer ? t('Decline') : t('Record a refusal')}
          isFinal
          title={t('Decline {name}', { name })}
          submitLabel={t('Decline quote')}
          submit={dataProvider.submitTo('POST /quotes/:id/decline', { id })}
          done={t('Quote declined.')}
        >
          <Text source="reason" label={t('Reason')} multiline />
        </FormDialog>
      )}
      {can.includes('accept') && (
        <FormDialog
          label={isBuyer ? t('Accept quote') : t('Record acceptance')}
          isFinal
          button={isBuyer || !quote.changeRequest ? MAIN : undefined}
          title={t('Accept {name}', { name })}
          text={
            isBuyer ? (
              <>
                {rich(
                  'You sign <link>this statement of work (PDF)</link>. Your name, the time, your network address and the file’s hash are recorded, and you are mailed the countersigned copy.',
                  {
                    link: (text) => (
                      <PdfLink id={id} copy="offer">
                        {text}
                      </PdfLink>
                    ),
                  },
                )}
              </>
            ) : (
              t('For an answer that the customer gave outside the portal.')
            )
          }
          initial={{ name: isBuyer ? user.name : '' }}
          submit={dataProvider.submitTo('POST /quotes/:id/accept', { id })}
          done={t('Quote accepted.')}
        >
          <Text source="name" label={t('Accepted by')} validate={REQUIRED} />
          <Text source="purchaseOrder" label={t('Purchase order')} helperText={t('If invoices must carry one')} />
        </FormDialog>
      )}
      {can.includes('revise') && isTimeToRevise(quote) && <ReviseQuote quote={quote} />}
      {can.includes('convert') && <ConvertQuote quote={quote} />}
      {subscriptionId && user.confirmed && (
        <Button component={Link} to={`/app/subscriptions/${subscriptionId}`} variant="contained">
          {t('Open subscription')}
        </Button>
      )}
    </>
  );
}

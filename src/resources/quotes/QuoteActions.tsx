import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { QUOTE_VALID_DAYS } from '@contract/constants';
import type { Quote } from '@contract/schemas/quotes';
import { dataProvider } from '../../dataProvider';
import { useSession } from '../../state/session';
import { ActionButton } from '../../ui/ActionButton';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { ConvertQuote } from './ConvertQuote';
import { isTimeToRevise, ReviseQuote } from './QuoteExtras';
import { PdfLink } from './QuoteStatement';

export function QuoteActions({ quote }: { quote: Quote }): ReactElement {
  const { user } = useSession();
  const { id, can, name, customer, subscriptionId } = quote;
  const isBuyer = user.accountType === 'customer';
  const mailing = quote.canBeMailed
    ? 'The PDF is mailed to its admins or, until it has any, to its contact with a link for signing.'
    : 'It has no admin and no contact email, so nothing will be mailed: download the PDF and pass it on.';

  return (
    <>
      {quote.total !== undefined && (
        <ActionButton label="Download PDF" action={() => dataProvider.download('GET /quotes/:id/pdf', { id })} />
      )}
      {can.includes('edit') && (
        <Button component={Link} to="?edit" variant="outlined">
          Edit
        </Button>
      )}
      {can.includes('send') && quote.gaps?.length === 0 && (
        <FormDialog
          label="Send quote"
          isFinal
          button={MAIN}
          title={`Send ${name}?`}
          text={`Its lines and prices are frozen, and ${customer.name} can accept it for ${QUOTE_VALID_DAYS} days. ${mailing}`}
          submit={() => dataProvider.call('POST /quotes/:id/send', { id, body: { version: quote.version } })}
          done="Quote sent."
        />
      )}
      {can.includes('askChange') && (
        <FormDialog
          label="Ask for a change"
          text="The quote stays open, and its sender is told."
          submitLabel="Send"
          submit={dataProvider.submitTo('POST /quotes/:id/changerequest', { id })}
          draft={`change-request:${id}`}
          done="Your wish has been sent."
        >
          <Text source="text" label="What should be different" multiline minRows={3} autoFocus validate={REQUIRED} />
        </FormDialog>
      )}
      {can.includes('decline') && (
        <FormDialog
          label={isBuyer ? 'Decline' : 'Record a refusal'}
          isFinal
          title={`Decline ${name}`}
          submitLabel="Decline quote"
          submit={dataProvider.submitTo('POST /quotes/:id/decline', { id })}
          done="Quote declined."
        >
          <Text source="reason" label="Reason" multiline />
        </FormDialog>
      )}
      {can.includes('accept') && (
        <FormDialog
          label={isBuyer ? 'Accept quote' : 'Record acceptance'}
          isFinal
          button={isBuyer || !quote.changeRequest ? MAIN : undefined}
          title={`Accept ${name}`}
          text={
            isBuyer ? (
              <>
                You sign{' '}
                <PdfLink id={id} copy="offer">
                  this statement of work (PDF)
                </PdfLink>
                . Your name, the time, your network address and the file’s hash are recorded, and you are mailed the
                countersigned copy.
              </>
            ) : (
              'For an answer that the customer gave outside the portal.'
            )
          }
          initial={{ name: isBuyer ? user.name : '' }}
          submit={dataProvider.submitTo('POST /quotes/:id/accept', { id })}
          done="Quote accepted."
        >
          <Text source="name" label="Accepted by" validate={REQUIRED} />
          <Text source="purchaseOrder" label="Purchase order" helperText="If invoices must carry one" />
        </FormDialog>
      )}
      {can.includes('revise') && isTimeToRevise(quote) && <ReviseQuote quote={quote} />}
      {can.includes('convert') && <ConvertQuote quote={quote} />}
      {subscriptionId && user.confirmed && (
        <Button component={Link} to={`/app/subscriptions/${subscriptionId}`} variant="contained">
          Open subscription
        </Button>
      )}
    </>
  );
}

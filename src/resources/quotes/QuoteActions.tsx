import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { QUOTE_VALID_DAYS } from '@contract/constants';
import type { Quote } from '@contract/schemas/quotes';
import { download } from '../../dataProvider/download';
import { api } from '../../dataProvider/http';
import { useSession } from '../../state/session';
import { ActionButton } from '../../ui/ActionButton';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { ConvertQuote } from './ConvertQuote';
import { ReviseQuote } from './QuoteExtras';

export function QuoteActions({ quote }: { quote: Quote }): ReactElement {
  const { user } = useSession();
  const { id, can, name, customer, subscriptionId } = quote;
  const isBuyer = user.accountType === 'customer';
  const mailing = quote.canBeMailed
    ? 'The PDF is mailed to its admins or, until it has any, to its contact.'
    : 'It has no admin and no contact email, so nothing will be mailed: download the PDF and pass it on.';
  const move = (path: string) => (body: object) => api.post(`quotes/${id}/${path}`, body);

  return (
    <>
      {quote.total !== undefined && <ActionButton label="Download PDF" action={() => download(`quotes/${id}/pdf`)} />}
      {can.includes('edit') && (
        <Button component={Link} to="?edit" variant="outlined">
          Edit
        </Button>
      )}
      {can.includes('send') && quote.gaps?.length === 0 && (
        <FormDialog
          label="Send quote"
          button={MAIN}
          title={`Send ${name}?`}
          text={`Its lines and prices are frozen, and ${customer.name} can accept it for ${QUOTE_VALID_DAYS} days. ${mailing}`}
          submit={() => move('send')({ version: quote.version })}
          done="Quote sent."
        />
      )}
      {can.includes('decline') && (
        <FormDialog
          label={isBuyer ? 'Decline' : 'Record a refusal'}
          title={`Decline ${name}`}
          submitLabel="Decline quote"
          submit={move('decline')}
          done="Quote declined."
        >
          <Text source="reason" label="Reason" multiline />
        </FormDialog>
      )}
      {can.includes('accept') && (
        <FormDialog
          label={isBuyer ? 'Accept quote' : 'Record acceptance'}
          button={MAIN}
          title={`Accept ${name}`}
          text={
            isBuyer
              ? 'Your name and the time are recorded with the order.'
              : 'For an answer that the customer gave outside the portal.'
          }
          initial={{ name: isBuyer ? user.name : '' }}
          submit={move('accept')}
          done="Quote accepted."
        >
          <Text source="name" label="Accepted by" validate={REQUIRED} />
          <Text source="purchaseOrder" label="Purchase order" helperText="If invoices must carry one" />
        </FormDialog>
      )}
      {can.includes('revise') && quote.status !== 'sent' && <ReviseQuote quote={quote} />}
      {can.includes('convert') && <ConvertQuote quote={quote} />}
      {subscriptionId && user.confirmed && (
        <Button component={Link} to={`/app/subscriptions/${subscriptionId}`} variant="contained">
          Open subscription
        </Button>
      )}
    </>
  );
}

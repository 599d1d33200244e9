import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { Link, useNavigate } from 'react-router-dom';
import { QUOTE_VALID_DAYS } from '@contract/constants';
import type { Quote } from '@contract/schemas/quotes';
import type { Subscription } from '@contract/schemas/subscriptions';
import { api } from '../../dataProvider/http';
import { useSession } from '../../state/session';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';

export function QuoteActions({ quote }: { quote: Quote }): ReactElement {
  const { user } = useSession();
  const navigate = useNavigate();
  const { id, can, name, customer, subscriptionId } = quote;
  const isBuyer = user.accountType === 'customer';
  const move = (path: string) => (body: object) => api.post(`quotes/${id}/${path}`, body);

  async function convert(): Promise<void> {
    const { subscription } = await api.post<{ subscription: Subscription }>(`quotes/${id}/subscription`);
    await navigate(`/app/subscriptions/${subscription.id}`);
  }

  return (
    <>
      {can.includes('edit') && (
        <Button component={Link} to="?edit" variant="outlined">
          Edit
        </Button>
      )}
      {can.includes('send') && (
        <FormDialog
          label="Send quote"
          button={MAIN}
          title={`Send ${name}?`}
          text={`Its lines and prices are frozen, and ${customer.name} can accept it for ${QUOTE_VALID_DAYS} days.`}
          submit={move('send')}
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
      {can.includes('convert') && (
        <FormDialog
          label="Convert to subscription"
          button={MAIN}
          text="The term starts today. Each service becomes a project, with its assessments ready to schedule."
          submit={convert}
          done="Subscription created."
        />
      )}
      {subscriptionId && user.confirmed && (
        <Button component={Link} to={`/app/subscriptions/${subscriptionId}`} variant="contained">
          Open subscription
        </Button>
      )}
    </>
  );
}

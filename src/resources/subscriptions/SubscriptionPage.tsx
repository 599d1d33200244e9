import { Alert, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { formatDate } from '@contract/dates';
import type { Quote } from '@contract/schemas/quotes';
import type { Subscription } from '@contract/schemas/subscriptions';
import { useAll } from '../../dataProvider/hooks';
import { api } from '../../dataProvider/http';
import { ActionButton } from '../../ui/ActionButton';
import { Facts } from '../../ui/Facts';
import { dateOrBlank, datesOf } from '../../ui/format';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { Text } from '../../ui/forms/inputs';
import { RelatedList } from '../../ui/lists/RelatedList';
import { MoreActions, QUIET } from '../../ui/MoreActions';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { useOpenDraft } from '../quotes/QuoteExtras';
import { QuoteTable } from '../quotes/QuoteTable';
import { SubscriptionLines } from './SubscriptionLines';
import { priceIn, SubscriptionStatus } from './SubscriptionTable';

const linkTo = (resource: string, id: string | null, name: string): ReactElement | null =>
  id ? <RecordLink resource={resource} to={{ id, name }} /> : null;

function SubscriptionView({ subscription }: { subscription: Subscription }): ReactElement {
  const { id, can, total, wholesaleTotal, cancelledOn, invoicedOn } = subscription;
  const openDraft = useOpenDraft();
  const followUps = useAll<Quote>('quotes', { forSubscriptionId: id }).total ?? 0;
  return (
    <RecordPage
      title={subscription.name}
      trail={[<RecordLink resource="customers" to={subscription.customer} />]}
      status={<SubscriptionStatus state={subscription.status} />}
      summary={datesOf(subscription)}
      notices={
        cancelledOn && (
          <Alert severity="warning">
            Cancelled on {formatDate(cancelledOn)}. {subscription.cancelReason}
          </Alert>
        )
      }
      actions={
        <>
          {can.includes('change') && (
            <Button component={Link} to={`/app/quotes/create?change=${id}`} variant="outlined">
              Quote a change
            </Button>
          )}
          {can.includes('renew') && (
            <ActionButton label="Renew" button={MAIN} action={() => openDraft(`subscriptions/${id}/renew`)} />
          )}
        </>
      }
      aside={
        <>
          <Facts
            title="Terms"
            facts={{
              Plan: subscription.plan.name,
              'Sold by': subscription.seller.name,
              Quote: linkTo('quotes', subscription.quoteId, 'Open the quote'),
              Renews: linkTo('subscriptions', subscription.renewsId, 'The term before'),
              'Renewed by': linkTo('subscriptions', subscription.renewedById, 'The next term'),
            }}
          />
          <Facts
            title="Billing"
            facts={{
              'Before tax': priceIn(subscription, total),
              Wholesale: wholesaleTotal !== total && priceIn(subscription, wholesaleTotal),
              'Purchase order': subscription.purchaseOrder,
              Invoiced: typeof wholesaleTotal === 'number' && (dateOrBlank(invoicedOn) || 'Not yet in full'),
            }}
          />
          <MoreActions>
            {can.includes('cancel') && (
              <FormDialog
                label="Cancel subscription"
                button={QUIET}
                text="Its unscheduled assessments are cancelled too. Those with dates stay, and so do projects and results."
                isDestructive
                submit={(body) => api.post(`subscriptions/${id}/cancel`, body)}
                done="Subscription cancelled."
              >
                <Text source="reason" label="Reason" multiline helperText="The customer does not see it" />
              </FormDialog>
            )}
          </MoreActions>
        </>
      }
    >
      <SubscriptionLines subscription={subscription} />
      {followUps > 0 && (
        <RelatedList title="Changes and renewals" resource="quotes" filter={{ forSubscriptionId: id }}>
          <QuoteTable withinCustomer />
        </RelatedList>
      )}
    </RecordPage>
  );
}

export default function SubscriptionPage(): ReactElement {
  return <WithRecord<Subscription>>{(subscription) => <SubscriptionView subscription={subscription} />}</WithRecord>;
}

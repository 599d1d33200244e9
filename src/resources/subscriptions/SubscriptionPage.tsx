import { Alert, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { formatDate } from '@contract/dates';
import type { Subscription } from '@contract/schemas/subscriptions';
import { dataProvider } from '../../dataProvider';
import { useAll } from '../../dataProvider/hooks';
import { ActionButton } from '../../ui/ActionButton';
import { Facts } from '../../ui/Facts';
import { WithTabs } from '../../ui/RecordTabs';
import { dateOrBlank, datesOf } from '../../ui/format';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { Text } from '../../ui/forms/inputs';
import { RelatedList } from '../../ui/lists/RelatedList';
import { MoreActions, QUIET } from '../../ui/MoreActions';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { OrdersOfTerm } from '../orders/OrderTable';
import { useOpenDraft } from '../quotes/QuoteExtras';
import { QuoteTable } from '../quotes/QuoteTable';
import { SubscriptionLines } from './SubscriptionLines';
import { priceIn, SubscriptionStatus } from './SubscriptionTable';

const linkTo = (resource: string, id: string | null, name: string): ReactElement | null =>
  id ? <RecordLink resource={resource} to={{ id, name }} /> : null;

function SubscriptionView({ subscription }: { subscription: Subscription }): ReactElement {
  const { id, can, total, wholesaleTotal, cancelledOn, invoicedOn } = subscription;
  const openDraft = useOpenDraft();
  const followUps = useAll('quotes', { forSubscriptionId: id }).total ?? 0;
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
            <ActionButton
              label="Renew"
              button={MAIN}
              action={() => dataProvider.call('POST /subscriptions/:id/renew', { id }).then(openDraft)}
            />
          )}
        </>
      }
      aside={
        <>
          <Facts
            title="Terms"
            facts={{
              Plan: subscription.plan.name,
              'Sold by': subscription.seller?.name,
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
              Invoiced:
                typeof wholesaleTotal === 'number' && (dateOrBlank(invoicedOn) || (!cancelledOn && 'Not yet in full')),
            }}
          />
          <MoreActions>
            {can.includes('cancel') && (
              <FormDialog
                label="Cancel subscription"
                isFinal
                button={QUIET}
                text="Its unscheduled assessments are cancelled and credited. Those with dates stay, and so do projects and results."
                isDestructive
                submit={dataProvider.submitTo('POST /subscriptions/:id/cancel', { id })}
                done="Subscription cancelled."
              >
                <Text source="reason" label="Reason" multiline helperText="The customer does not see it" />
              </FormDialog>
            )}
          </MoreActions>
        </>
      }
    >
      <WithTabs of="subscriptions" record={subscription}>
        <SubscriptionLines subscription={subscription} />
        {typeof wholesaleTotal === 'number' && <OrdersOfTerm subscriptionId={id} />}
        {followUps > 0 && (
          <RelatedList title="Changes and renewals" resource="quotes" filter={{ forSubscriptionId: id }}>
            <QuoteTable withinCustomer />
          </RelatedList>
        )}
      </WithTabs>
    </RecordPage>
  );
}

export default function SubscriptionPage(): ReactElement {
  return <WithRecord<Subscription>>{(subscription) => <SubscriptionView subscription={subscription} />}</WithRecord>;
}

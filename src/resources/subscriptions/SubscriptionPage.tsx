import { Alert, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Subscription } from '@contract/schemas/subscriptions';
import { dataProvider } from '../../dataProvider';
import { useAll } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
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
  // A partner's orders name no subscription. It finds them on its statement.
  const isStaff = useSession().user.accountType === 'staff';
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
            {t('Cancelled on {cancelledOn}. {cancelReason}', {
              cancelledOn: formatDate(cancelledOn),
              cancelReason: subscription.cancelReason,
            })}
          </Alert>
        )
      }
      actions={
        <>
          {can.includes('change') && (
            <Button component={Link} to={`/app/quotes/create?change=${id}`} variant="outlined">
              {t('Quote a change')}
            </Button>
          )}
          {can.includes('renew') && (
            <ActionButton
              label={t('Renew')}
              button={MAIN}
              action={() => dataProvider.call('POST /subscriptions/:id/renew', { id }).then(openDraft)}
            />
          )}
        </>
      }
      aside={
        <>
          <Facts
            title={t('Terms')}
            facts={{
              [t('Plan')]: subscription.plan.name,
              [t('Sold by')]: subscription.seller?.name,
              [t('Quote')]: linkTo('quotes', subscription.quoteId, t('Open the quote')),
              [t('Renews')]: linkTo('subscriptions', subscription.renewsId, t('The term before')),
              [t('Renewed by')]: linkTo('subscriptions', subscription.renewedById, t('The next term')),
            }}
          />
          <Facts
            title={t('Billing')}
            facts={{
              [t('Before tax')]: priceIn(subscription, total),
              [t('Wholesale')]: wholesaleTotal !== total && priceIn(subscription, wholesaleTotal),
              [t('Purchase order')]: subscription.purchaseOrder,
              [t('Invoiced')]:
                typeof wholesaleTotal === 'number' &&
                (dateOrBlank(invoicedOn) || (!cancelledOn && t('Not yet in full'))),
            }}
          />
          <MoreActions>
            {can.includes('cancel') && (
              <FormDialog
                label={t('Cancel subscription')}
                isFinal
                button={QUIET}
                text={t(
                  'Its unscheduled assessments are cancelled and credited. Those with dates stay, and so do projects and results.',
                )}
                isDestructive
                submit={dataProvider.submitTo('POST /subscriptions/:id/cancel', { id })}
                done={t('Subscription cancelled.')}
              >
                <Text source="reason" label={t('Reason')} multiline helperText={t('The customer does not see it')} />
              </FormDialog>
            )}
          </MoreActions>
        </>
      }
    >
      <WithTabs of="subscriptions" record={subscription}>
        <SubscriptionLines subscription={subscription} />
        {isStaff && typeof wholesaleTotal === 'number' && <OrdersOfTerm subscriptionId={id} />}
        {followUps > 0 && (
          <RelatedList title={t('Changes and renewals')} resource="quotes" filter={{ forSubscriptionId: id }}>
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

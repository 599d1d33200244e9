import { Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import type { ReactElement } from 'react';
import type { Subscription } from '@contract/schemas/subscriptions';
import { countOf } from '@contract/text';
import { Facts } from '../../ui/Facts';
import { datesOf } from '../../ui/format';
import { Identity } from '../../ui/Identity';
import { fromTablet } from '../../ui/lists/RecordTable';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { Section } from '../../ui/Section';
import { priceIn, SubscriptionStatus } from './SubscriptionTable';

function SubscriptionView({ subscription }: { subscription: Subscription }): ReactElement {
  const { quoteId, total, wholesaleTotal } = subscription;
  const isPriced = typeof total === 'number';
  return (
    <RecordPage
      title={subscription.name}
      trail={[<RecordLink resource="customers" to={subscription.customer} />]}
      status={<SubscriptionStatus state={subscription.status} />}
      aside={
        <Facts
          title="Terms"
          facts={{
            Plan: subscription.plan.name,
            Term: datesOf(subscription),
            'Sold by': subscription.seller.name,
            Total: priceIn(subscription, total),
            Wholesale: wholesaleTotal !== total && priceIn(subscription, wholesaleTotal),
            Quote: quoteId && total !== null && (
              <RecordLink resource="quotes" to={{ id: quoteId, name: 'Open the quote' }} />
            ),
          }}
        />
      }
    >
      <Section title="What was bought" flush>
        <Table>
          <TableHead>
            <TableRow>
              <TableCell>Project</TableCell>
              <TableCell align="right">Assessments used</TableCell>
              {isPriced && (
                <TableCell align="right" sx={fromTablet}>
                  Price
                </TableCell>
              )}
            </TableRow>
          </TableHead>
          <TableBody>
            {subscription.lines.map(({ id, name, project, days, assessmentsUsed, assessmentsPerTerm, price }) => (
              <TableRow key={id}>
                <TableCell>
                  <Identity
                    name={project?.name ?? name}
                    to={project ? `/app/projects/${project.id}` : undefined}
                    details={[name, `${countOf(days, 'day')} each`]}
                  />
                </TableCell>
                <TableCell align="right">
                  {assessmentsUsed} of {assessmentsPerTerm}
                </TableCell>
                {isPriced && (
                  <TableCell align="right" sx={fromTablet}>
                    {priceIn(subscription, price)}
                  </TableCell>
                )}
              </TableRow>
            ))}
          </TableBody>
        </Table>
      </Section>
    </RecordPage>
  );
}

export default function SubscriptionPage(): ReactElement {
  return <WithRecord<Subscription>>{(subscription) => <SubscriptionView subscription={subscription} />}</WithRecord>;
}

import { Alert } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { formatInstant } from '@contract/dates';
import { QUOTE_STATUS_LABELS } from '@contract/lifecycles/quotes';
import type { Quote } from '@contract/schemas/quotes';
import { countOf } from '@contract/text';
import { useAll } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { Facts } from '../../ui/Facts';
import { dateOrBlank, dayOf } from '../../ui/format';
import { Markdown } from '../../ui/Markdown';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { Section } from '../../ui/Section';
import { QuoteActions } from './QuoteActions';
import { EditQuote } from './QuoteEditor';
import { QuoteExtras } from './QuoteExtras';
import { moneyOf, QuoteLines } from './QuoteLines';
import { QuoteStatus } from './QuoteTable';

function marginOf(quote: Quote): ReactNode {
  const { margin, subtotal } = quote;
  const amount = moneyOf(quote, margin);
  return margin && subtotal ? `${amount} (${Number(((100 * margin) / subtotal).toFixed(1))}%)` : amount;
}

function Revisions({ quote: { id, number } }: { quote: Quote }): ReactElement {
  const others = useAll<Quote>('quotes', { number }).data?.filter((each) => each.id !== id) ?? [];
  const links = others.map(
    (each) =>
      [
        `Revision ${each.revision}`,
        <RecordLink
          resource="quotes"
          to={{ id: each.id, name: `${each.name}, ${QUOTE_STATUS_LABELS[each.status].toLowerCase()}` }}
        />,
      ] as const,
  );
  return <Facts title="Other revisions" facts={Object.fromEntries(links)} />;
}

function QuoteView({ quote }: { quote: Quote }): ReactElement {
  const { confirmed } = useSession().user;
  const { kind, forSubscriptionId, gaps = [], isDirect } = quote;
  return (
    <RecordPage
      title={`Quote ${quote.name}`}
      trail={[<RecordLink resource="customers" to={quote.customer} />]}
      status={<QuoteStatus state={quote.status} />}
      summary={{ new: '', renewal: 'Renewal', change: 'Change to a running subscription' }[kind]}
      actions={<QuoteActions quote={quote} />}
      notices={
        <>
          {quote.declineReason && <Alert severity="warning">Declined: {quote.declineReason}</Alert>}
          {gaps.length > 0 && (
            <Alert severity="warning">
              The catalog has changed, so edit this draft before you send it. {gaps.join(' ')}
            </Alert>
          )}
        </>
      }
      aside={
        <>
          <Facts
            title="Terms"
            facts={{
              Plan: quote.plan.name,
              Term: kind !== 'change' && countOf(quote.termMonths, 'month'),
              [kind === 'change' ? 'Adds to' : 'Follows']: forSubscriptionId && confirmed && (
                <RecordLink resource="subscriptions" to={{ id: forSubscriptionId, name: 'The subscription' }} />
              ),
              'Sold by': !isDirect && quote.seller.name,
              Sent: dayOf(quote.sentAt),
              'Valid until': dateOrBlank(quote.validUntil),
            }}
          />
          <Facts
            title="Answer"
            facts={{
              By: quote.answeredByName,
              On: quote.answeredAt && formatInstant(quote.answeredAt),
              'Recorded by': quote.recordedByName,
              'Purchase order': quote.purchaseOrder,
            }}
          />
          {!isDirect && (
            <Facts
              title="Not shown to the customer"
              facts={{
                'List price': moneyOf(quote, quote.listTotal),
                Wholesale: moneyOf(quote, quote.wholesaleTotal),
                Margin: marginOf(quote),
              }}
            />
          )}
          <Revisions quote={quote} />
          <QuoteExtras quote={quote} />
        </>
      }
    >
      <QuoteLines quote={quote} />
      {quote.notes && (
        <Section title="Notes">
          <Markdown text={quote.notes} />
        </Section>
      )}
    </RecordPage>
  );
}

export default function QuotePage(): ReactElement {
  const [query] = useSearchParams();
  return (
    <WithRecord<Quote>>
      {(quote) =>
        query.has('edit') && quote.can.includes('edit') ? <EditQuote quote={quote} /> : <QuoteView quote={quote} />
      }
    </WithRecord>
  );
}

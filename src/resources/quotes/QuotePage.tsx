import { Alert } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { formatInstant } from '@contract/dates';
import { QUOTE_STATUS_LABELS } from '@contract/lifecycles/quotes';
import type { Quote } from '@contract/schemas/quotes';
import { countOf, listOf } from '@contract/text';
import { useAll } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { Facts } from '../../ui/Facts';
import { WithTabs } from '../../ui/RecordTabs';
import { dateOrBlank, dayOf } from '../../ui/format';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { QuoteActions } from './QuoteActions';
import { EditQuote } from './QuoteEditor';
import { QuoteExtras } from './QuoteExtras';
import { moneyOf, QuoteLines } from './QuoteLines';
import { PdfLink, QuoteStatement } from './QuoteStatement';
import { QuoteStatus } from './QuoteTable';

function marginOf(quote: Quote): ReactNode {
  const { margin, subtotal } = quote;
  const amount = moneyOf(quote, margin);
  return margin && subtotal ? `${amount} (${Number(((100 * margin) / subtotal).toFixed(1))}%)` : amount;
}

function Revisions({ quote: { id, number } }: { quote: Quote }): ReactElement {
  const others = useAll('quotes', { number }).data?.filter((each) => each.id !== id) ?? [];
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
          {quote.changeRequest && ['sent', 'superseded'].includes(quote.status) && (
            <Alert severity="info" sx={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
              Change asked for: {quote.changeRequest}
            </Alert>
          )}
          {quote.withdrawReason && <Alert severity="warning">Withdrawn: {quote.withdrawReason}</Alert>}
          {quote.customerArchived && ['draft', 'sent', 'accepted'].includes(quote.status) && (
            <Alert severity="warning">
              {quote.customer.name} is archived, so this quote can go no further until the seller restores it.
            </Alert>
          )}
          {quote.omits.length > 0 && (
            <Alert severity="warning">
              Since this renewal was sent, the running term has gained {listOf(quote.omits)}. A revision includes that.
              Otherwise it is quoted separately, once this is converted.
            </Alert>
          )}
          {gaps.length > 0 && <Alert severity="warning">This draft cannot be sent yet. {gaps.join(' ')}</Alert>}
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
              Email: quote.signerEmail,
              From: quote.signerAddress,
              'Recorded by': quote.recordedByName,
              'Purchase order': quote.purchaseOrder,
              'SHA-256': quote.signedSha256 && (
                <PdfLink id={quote.id} copy="offer">
                  {quote.signedSha256}
                </PdfLink>
              ),
              Copy: quote.signedSha256 && (
                <PdfLink id={quote.id} copy="signed">
                  Countersigned PDF
                </PdfLink>
              ),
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
      <WithTabs of="quotes" record={quote}>
        <QuoteLines quote={quote} />
        <QuoteStatement quote={quote} />
      </WithTabs>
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

import { Alert } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { formatInstant } from '@contract/dates';
import { t } from '@contract/i18n';
import { QUOTE_STATUS_LABELS } from '@contract/lifecycles/quotes';
import type { Quote } from '@contract/schemas/quotes';
import { inSentence, listOf } from '@contract/text';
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
import { Untranslated } from './Untranslated';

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
        t('Revision {revision}', { revision: each.revision }),
        <RecordLink
          resource="quotes"
          to={{ id: each.id, name: `${each.name}, ${inSentence(QUOTE_STATUS_LABELS[each.status])}` }}
        />,
      ] as const,
  );
  return <Facts title={t('Other revisions')} facts={Object.fromEntries(links)} />;
}

function QuoteView({ quote }: { quote: Quote }): ReactElement {
  const { confirmed } = useSession().user;
  const { kind, forSubscriptionId, gaps = [], isDirect } = quote;
  return (
    <RecordPage
      title={t('Quote {quote}', { quote: quote.name })}
      trail={[<RecordLink resource="customers" to={quote.customer} />]}
      status={<QuoteStatus state={quote.status} />}
      summary={{ new: '', renewal: t('Renewal'), change: t('Change to a running subscription') }[kind]}
      actions={<QuoteActions quote={quote} />}
      notices={
        <>
          {quote.can.includes('send') && <Untranslated id={quote.id} />}
          {quote.declineReason && (
            <Alert severity="warning">{t('Declined: {declineReason}', { declineReason: quote.declineReason })}</Alert>
          )}
          {quote.changeRequest && ['sent', 'superseded'].includes(quote.status) && (
            <Alert severity="info" sx={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
              {t('Change asked for: {changeRequest}', { changeRequest: quote.changeRequest })}
            </Alert>
          )}
          {quote.withdrawReason && (
            <Alert severity="warning">
              {t('Withdrawn: {withdrawReason}', { withdrawReason: quote.withdrawReason })}
            </Alert>
          )}
          {quote.customerArchived && ['draft', 'sent', 'accepted'].includes(quote.status) && (
            <Alert severity="warning">
              {t('{customer} is archived, so this quote can go no further until the seller restores it.', {
                customer: quote.customer.name,
              })}
            </Alert>
          )}
          {quote.omits.length > 0 && (
            <Alert severity="warning">
              {t(
                'Since this renewal was sent, the running term has gained {omits}. A revision includes that. Otherwise it is quoted separately, once this is converted.',
                { omits: listOf(quote.omits) },
              )}
            </Alert>
          )}
          {gaps.length > 0 && (
            <Alert severity="warning">{t('This draft cannot be sent yet. {gaps}', { gaps: gaps.join(' ') })}</Alert>
          )}
        </>
      }
      aside={
        <>
          <Facts
            title={t('Terms')}
            facts={{
              [t('Plan')]: quote.plan.name,
              [t('Term')]:
                kind !== 'change' && t('{count, plural, one {# month} other {# months}}', { count: quote.termMonths }),
              [kind === 'change' ? t('Adds to') : t('Follows')]: forSubscriptionId && confirmed && (
                <RecordLink resource="subscriptions" to={{ id: forSubscriptionId, name: 'The subscription' }} />
              ),
              [t('Sold by')]: !isDirect && quote.seller.name,
              [t('Sent')]: dayOf(quote.sentAt),
              [t('Valid until')]: dateOrBlank(quote.validUntil),
            }}
          />
          <Facts
            title={t('Answer')}
            facts={{
              [t('By')]: quote.answeredByName,
              [t('On')]: quote.answeredAt && formatInstant(quote.answeredAt),
              [t('Email')]: quote.signerEmail,
              [t('From::address')]: quote.signerAddress,
              [t('Recorded by')]: quote.recordedByName,
              [t('Purchase order')]: quote.purchaseOrder,
              'SHA-256': quote.signedSha256 && (
                <PdfLink id={quote.id} copy="offer">
                  {quote.signedSha256}
                </PdfLink>
              ),
              [t('Copy::noun')]: quote.signedSha256 && (
                <PdfLink id={quote.id} copy="signed">
                  {t('Countersigned PDF')}
                </PdfLink>
              ),
            }}
          />
          {!isDirect && (
            <Facts
              title={t('Not shown to the customer')}
              facts={{
                [t('List price')]: moneyOf(quote, quote.listTotal),
                [t('Wholesale')]: moneyOf(quote, quote.wholesaleTotal),
                [t('Margin')]: marginOf(quote),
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

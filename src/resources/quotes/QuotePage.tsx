import { Alert, Box, Divider, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import { formatInstant } from '@contract/dates';
import { formatMoney } from '@contract/money';
import type { Quote, QuoteLine } from '@contract/schemas/quotes';
import { countOf } from '@contract/text';
import { Facts } from '../../ui/Facts';
import { dateOrBlank, dayOf } from '../../ui/format';
import { Markdown } from '../../ui/Markdown';
import { RecordLink } from '../../ui/RecordLink';
import { RecordPage, WithRecord } from '../../ui/RecordPage';
import { Section } from '../../ui/Section';
import { QuoteActions } from './QuoteActions';
import { QuoteBuilder } from './QuoteBuilder';
import { QuoteStatus } from './QuoteTable';

function Amount({ label, amount }: { label: string; amount: string }): ReactElement {
  return (
    <Box sx={{ display: 'flex', justifyContent: 'space-between', gap: 2, typography: 'h2' }}>
      <span>{label}</span>
      <span>{amount}</span>
    </Box>
  );
}

function Line({ line, price }: { line: QuoteLine; price: string }): ReactElement {
  return (
    <div>
      <Amount label={line.name} amount={price} />
      <Typography color="textSecondary" sx={{ mb: 1 }}>
        {countOf(line.assessmentsPerTerm, 'assessment')} of {countOf(line.days, 'day')}
      </Typography>
      {line.answers.map(({ questionId, question, label }) => (
        <Typography key={questionId}>
          {question} <strong>{label}</strong>
        </Typography>
      ))}
    </div>
  );
}

function QuoteView({ quote }: { quote: Quote }): ReactElement {
  const money = (amount?: number): string =>
    amount === undefined || !quote.currency ? '' : formatMoney(amount, quote.currency);
  const isResold = quote.wholesaleTotal !== quote.listTotal || Boolean(quote.margin);
  return (
    <RecordPage
      title={`Quote ${quote.name}`}
      trail={[<RecordLink resource="customers" to={quote.customer} />]}
      status={<QuoteStatus state={quote.status} />}
      actions={<QuoteActions quote={quote} />}
      notices={quote.declineReason && <Alert severity="warning">Declined: {quote.declineReason}</Alert>}
      aside={
        <>
          <Facts
            title="Terms"
            facts={{
              Plan: quote.plan.name,
              Term: countOf(quote.termMonths, 'month'),
              'Sold by': quote.seller.name,
              Sent: dayOf(quote.sentAt),
              'Valid until': dateOrBlank(quote.validUntil),
            }}
          />
          <Facts
            title="Answer"
            facts={{
              By: quote.answeredByName,
              On: quote.answeredAt && formatInstant(quote.answeredAt),
              'Purchase order': quote.purchaseOrder,
            }}
          />
          {isResold && (
            <Facts
              title="Not shown to the customer"
              facts={{
                'List price': money(quote.listTotal),
                Wholesale: money(quote.wholesaleTotal),
                Margin: money(quote.margin),
              }}
            />
          )}
        </>
      }
    >
      <Section title="Services">
        <Stack spacing={2} divider={<Divider />}>
          {quote.lines.map((line) => (
            <Line key={line.id} line={line} price={money(line.price)} />
          ))}
          {quote.total !== undefined && <Amount label="Total" amount={money(quote.total)} />}
        </Stack>
      </Section>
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
        query.has('edit') && quote.can.includes('edit') ? <QuoteBuilder quote={quote} /> : <QuoteView quote={quote} />
      }
    </WithRecord>
  );
}

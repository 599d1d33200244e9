import { Box, Link, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { explainSchedule } from '@contract/payments';
import type { Quote } from '@contract/schemas/quotes';
import { dataProvider } from '../../dataProvider';
import { AmountRow } from '../../ui/Amounts';
import { Markdown } from '../../ui/Markdown';
import { Section } from '../../ui/Section';
import { moneyOf } from './QuoteLines';

export function PdfLink({
  id,
  copy,
  children,
}: {
  id: string;
  copy: 'offer' | 'signed';
  children: string;
}): ReactElement {
  return (
    <Link href={dataProvider.urlOf('GET /quotes/:id/pdf', { id, query: { copy } })} underline="always">
      {children}
    </Link>
  );
}

const prose = (title: string, text?: string): ReactElement | null =>
  text ? (
    <Section title={title}>
      <Box sx={{ '& > div': { fontSize: '0.875rem' } }}>
        <Markdown text={text} />
      </Box>
    </Section>
  ) : null;

/** What a quote says beside its lines, in the order of its PDF. */
export function QuoteStatement({ quote }: { quote: Quote }): ReactElement {
  const { schedule, subtotal = 0, taxRate, legalTerms } = quote;
  return (
    <>
      {prose('Notes', quote.notes)}
      {prose('Deliverables', quote.deliverables)}
      {prose('Assumptions', quote.assumptions)}
      {schedule && (
        <Section title={taxRate ? 'Payment schedule, before tax' : 'Payment schedule'}>
          <Stack spacing={0.5}>
            {explainSchedule(schedule, subtotal).map(([when, amount]) => (
              <AmountRow key={when} label={when} amount={moneyOf(quote, amount)} />
            ))}
          </Stack>
        </Section>
      )}
      {legalTerms && prose(`${legalTerms.name}, version ${legalTerms.edition}`, legalTerms.text)}
    </>
  );
}

import { Box, Link, Stack } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { t } from '@contract/i18n';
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
  children: ReactNode;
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
      {prose(t('Notes'), quote.notes)}
      {prose(t('Deliverables'), quote.deliverables)}
      {prose(t('Assumptions'), quote.assumptions)}
      {schedule && (
        <Section title={taxRate ? t('Payment schedule, before tax') : t('Payment schedule')}>
          <Stack spacing={0.5}>
            {explainSchedule(schedule, subtotal).map(([when, amount]) => (
              <AmountRow key={when} label={when} amount={moneyOf(quote, amount)} />
            ))}
          </Stack>
        </Section>
      )}
      {legalTerms &&
        prose(
          t('{legalTerms}, version {edition}', { legalTerms: legalTerms.name, edition: legalTerms.edition }),
          legalTerms.text,
        )}
    </>
  );
}

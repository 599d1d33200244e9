import { t } from '@contract/i18n';
import { PAYMENT_DUES } from '@contract/schemas/orders';
import { Box, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import type { Reference } from '@contract/schemas/common';
import { useSession } from '../../../state/session';
import { EmptyState } from '../../../ui/EmptyState';
import { ServerForm } from '../../../ui/forms/ServerForm';
import { SubmitButton } from '../../../ui/forms/SubmitButton';
import { PageHeader } from '../../../ui/PageHeader';
import { PageSkeleton } from '../../../ui/Skeletons';
import { Lines } from './Lines';
import { PriceSummary } from './PriceSummary';
import { ScheduleInputs, StatementInputs } from './StatementInputs';
import { TermsInputs, type TermsProps } from './TermsInputs';
import { tidied, useCatalog, type Catalog, type QuoteValues } from './values';

interface SaleBuilderProps extends Pick<TermsProps, 'fixed' | 'isDirectSale'> {
  title: string;
  draft: string;
  start: (catalog: Catalog) => Partial<QuoteValues>;
  /** The existing projects that a line may be for. */
  projects?: Reference[];
  submit: (values: QuoteValues) => Promise<unknown>;
}

/** Services, answers and terms beside their price: for a quote, a change, or a subscription without a quote. */
export function SaleBuilder({ title, draft, start, projects = [], submit, ...terms }: SaleBuilderProps): ReactElement {
  const { currency } = useSession().firm;
  const { catalog, error } = useCatalog();
  if (!catalog)
    return error ? (
      <EmptyState isPage title={t('The catalog could not be loaded')} text={error.message} />
    ) : (
      <PageSkeleton />
    );

  const initial = {
    currency,
    planId: catalog.plans.find(({ active }) => active)?.id,
    lines: [],
    percents: { signing: 100 },
    ...start(catalog),
  };
  const send = ({
    lines,
    taxRate,
    discount,
    percents = { signing: 100 },
    statementFor: _,
    ...values
  }: QuoteValues): Promise<unknown> =>
    submit({
      ...values,
      schedule: PAYMENT_DUES.flatMap((due) => (percents[due] ? { due, percent: percents[due] } : [])),
      taxRate: taxRate ?? 0,
      discount: discount ?? 0,
      lines: lines.map((line) => tidied(line, catalog)),
    });

  return (
    <ServerForm<QuoteValues> initial={initial} submit={send} draft={draft}>
      {(problem) => (
        <>
          <PageHeader title={title} />
          <Box
            sx={{
              display: 'grid',
              gap: 3,
              alignItems: 'start',
              gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: 'minmax(0, 1fr) min(360px, 42%)' },
            }}
          >
            <Stack spacing={3}>
              <TermsInputs {...{ catalog, initial }} {...terms} />
              <Lines {...{ catalog, projects }} />
              <ScheduleInputs />
              {!terms.isDirectSale && <StatementInputs />}
            </Stack>
            <Stack
              spacing={2}
              sx={{
                position: 'sticky',
                top: 80,
                maxHeight: { md: 'calc(100dvh - 104px)' },
                overflowY: 'auto',
                '& > *': { flex: 'none' },
              }}
            >
              <PriceSummary catalog={catalog} />
              {problem}
              <SubmitButton label={terms.isDirectSale ? t('Start subscription') : t('Save draft')} />
            </Stack>
          </Box>
        </>
      )}
    </ServerForm>
  );
}

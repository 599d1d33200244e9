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
import { TermsInputs, type TermsProps } from './TermsInputs';
import { tidied, useCatalogue, type Catalogue, type QuoteValues } from './values';

interface SaleBuilderProps extends Pick<TermsProps, 'fixed' | 'isDirectSale'> {
  title: string;
  draft: string;
  start: (catalogue: Catalogue) => Partial<QuoteValues>;
  /** The existing projects that a line may be for. */
  projects?: Reference[];
  submit: (values: QuoteValues) => Promise<unknown>;
}

/** Services, answers and terms beside their price: for a quote, a change, or a subscription without a quote. */
export function SaleBuilder({ title, draft, start, projects = [], submit, ...terms }: SaleBuilderProps): ReactElement {
  const { currency } = useSession().firm;
  const { catalogue, error } = useCatalogue();
  if (!catalogue)
    return error ? (
      <EmptyState isPage title="The catalog could not be loaded" text={error.message} />
    ) : (
      <PageSkeleton />
    );

  const initial = {
    currency,
    planId: catalogue.plans.find(({ active }) => active)?.id,
    lines: [],
    ...start(catalogue),
  };
  const send = ({ lines, taxRate, discount, ...values }: QuoteValues): Promise<unknown> =>
    submit({
      ...values,
      taxRate: taxRate ?? 0,
      discount: discount ?? 0,
      lines: lines.map((line) => tidied(line, catalogue)),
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
              <TermsInputs {...{ catalogue, initial }} {...terms} />
              <Lines {...{ catalogue, projects }} />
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
              <PriceSummary catalogue={catalogue} />
              {problem}
              <SubmitButton label={terms.isDirectSale ? 'Start subscription' : 'Save draft'} />
            </Stack>
          </Box>
        </>
      )}
    </ServerForm>
  );
}

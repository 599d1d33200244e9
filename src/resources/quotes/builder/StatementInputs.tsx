import { Box, Chip, Stack, Typography } from '@mui/material';
import { useEffect, useRef, type ReactElement } from 'react';
import { NumberInput, SelectInput } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import { defaultStatement } from '@contract/clauses';
import { t } from '@contract/i18n';
import { DUE_LABELS } from '@contract/payments';
import type { Clause } from '@contract/schemas/clauses';
import { PAYMENT_DUES } from '@contract/schemas/orders';
import { useAll } from '../../../dataProvider/hooks';
import { MarkdownInput } from '../../../editor/MarkdownInput';
import { InputRow } from '../../../ui/forms/inputs';
import { Section } from '../../../ui/Section';
import { useSeller, type QuoteValues } from './values';

export function ScheduleInputs(): ReactElement {
  const percents = useWatch<QuoteValues, 'percents'>({ name: 'percents' }) ?? {};
  const total =
    Object.values(percents).reduce<number>((sum, percent) => sum + Math.round((percent ?? 0) * 100), 0) / 100;
  return (
    <Section title={t('Payment schedule')}>
      <InputRow>
        {PAYMENT_DUES.map((due) => (
          <NumberInput
            key={due}
            source={`percents.${due}`}
            label={`${DUE_LABELS[due]} (%)`}
            min={0}
            max={100}
            helperText={false}
          />
        ))}
      </InputRow>
      <Typography
        variant="caption"
        component="p"
        color={total === 100 ? 'textSecondary' : 'error'}
        aria-live="polite"
        sx={{ mt: 1 }}
      >
        {total === 100
          ? t(
              'What is due on delivery is split among the assessments, and what is monthly among the months of the term.',
            )
          : t('These add up to {total, number}%, and must add up to 100%.', { total })}
      </Typography>
    </Section>
  );
}

function ReusedText({
  kind,
  label,
  clauses,
}: {
  kind: 'deliverables' | 'assumptions';
  label: string;
  clauses: Clause[];
}): ReactElement {
  const { setValue } = useFormContext<QuoteValues>();
  const present = useWatch<QuoteValues, typeof kind>({ name: kind }) ?? '';
  const unused = clauses.filter((clause) => clause.kind === kind && !present.includes(clause.text));
  return (
    <div>
      <MarkdownInput source={kind} label={label} />
      <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1, mt: 1 }}>
        {unused.map(({ id, name, text }) => (
          <Chip
            key={id}
            label={t('Add “{name}”', { name })}
            variant="outlined"
            onClick={() => setValue(kind, `${present}\n\n${text}`.trim(), { shouldDirty: true })}
          />
        ))}
      </Box>
    </div>
  );
}

export function StatementInputs(): ReactElement | null {
  const sellerId = useSeller()?.id;
  const { data } = useAll(`partners/${sellerId ?? ''}/clauses`, {}, { enabled: sellerId !== undefined });
  const { getValues, setValue } = useFormContext<QuoteValues>();
  const [statementFor, termsId] = useWatch<QuoteValues, ['statementFor', 'legalTermsId']>({
    name: ['statementFor', 'legalTermsId'],
  });
  const filled = useRef<Partial<QuoteValues>>({});
  // Another seller brings its own terms, and its own text where none was typed.
  useEffect(() => {
    if (!data || !sellerId || sellerId === statementFor) return;
    const defaults = defaultStatement(
      data.filter(({ active }) => active),
      sellerId,
    );
    for (const kind of ['deliverables', 'assumptions'] as const)
      if (!getValues(kind) || getValues(kind) === filled.current[kind]) setValue(kind, defaults[kind]);
    setValue('legalTermsId', defaults.legalTermsId);
    setValue('statementFor', sellerId);
    filled.current = defaults;
  }, [data, sellerId, statementFor, getValues, setValue]);
  if (!data || sellerId !== statementFor) return null;

  const clauses = data.filter(({ id, active }) => active || id === termsId);
  const terms = clauses.filter(({ kind }) => kind === 'terms');
  return (
    <Section title={t('Statement of work')}>
      <Stack spacing={2}>
        <ReusedText kind="deliverables" label={t('Deliverables')} clauses={clauses} />
        <ReusedText kind="assumptions" label={t('Assumptions')} clauses={clauses} />
        <SelectInput
          source="legalTermsId"
          label={t('Terms')}
          choices={terms}
          optionText={({ name, edition }: Clause) => t('{name}, version {edition}', { name, edition })}
          emptyText={t('None')}
          helperText={terms.length === 0 && t('The seller adds its terms under Quotes → Reusable text.')}
        />
      </Stack>
    </Section>
  );
}

import { Alert, Box, Typography, type ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { AutocompleteInput, RadioButtonGroupInput, ReferenceInput } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import { formatNumber } from '@contract/numbers';
import type { Reference } from '@contract/schemas/common';
import type { MergedField, MergePreview } from '@contract/schemas/merging';
import { fieldLabel } from '@contract/words/fields';
import { dataProvider } from '../../dataProvider';
import { useRead } from '../../dataProvider/hooks';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED } from '../../ui/forms/inputs';
import { Identity } from '../../ui/Identity';
import { QUIET } from '../../ui/MoreActions';
import { RowsSkeleton } from '../../ui/Skeletons';

interface Values {
  intoId: string;
  /** By the customer that stays, so that a choice made for one is not applied to the next. */
  from?: Record<string, Partial<Record<MergedField, 'going' | 'staying'>>>;
}

const Heading = ({ children }: { children: string }): ReactElement => (
  <Typography variant="h3" sx={{ pt: 1.5 }}>
    {children}
  </Typography>
);

function Consequences({ preview, intoId }: { preview: MergePreview; intoId: string }): ReactElement {
  const { moves, fields, gainAccess, notes } = preview;
  return (
    <>
      <Heading>{t('What moves')}</Heading>
      <Typography>
        {moves.map(({ label, count }) => `${label}: ${formatNumber(count)}`).join(' · ') || t('It has no records.')}
      </Typography>
      {notes.map((note) => (
        <Typography key={note} color="textSecondary">
          {note}
        </Typography>
      ))}
      {fields.length > 0 && <Heading>{t('Which value stays')}</Heading>}
      {fields.map(({ name, going, staying }) => (
        <RadioButtonGroupInput
          key={intoId + name}
          source={`from.${intoId}.${name}`}
          label={fieldLabel(name)}
          defaultValue={staying ? 'staying' : 'going'}
          translateChoice={false}
          helperText={false}
          choices={[
            { id: 'staying', name: staying || t('Empty') },
            { id: 'going', name: going },
          ]}
          sx={{ overflowWrap: 'anywhere' }}
        />
      ))}
      <Heading>{t('Who gains access to results')}</Heading>
      {gainAccess.length === 0 && <Typography>{t('Nobody.')}</Typography>}
      {gainAccess.map(({ name, detail, gains }, index) => (
        <Identity key={index} name={name} details={[detail, t('gets {gains}', { gains })]} />
      ))}
      <Box sx={{ height: 8 }} />
    </>
  );
}

function Preview({ id }: { id: string }): ReactElement | null {
  const intoId = useWatch({ name: 'intoId' }) as string | undefined;
  const { data, error } = useRead('GET /customers/:id/merge', { id, query: { intoId }, enabled: Boolean(intoId) });
  if (!intoId) return null;
  if (!data) return error ? <Alert severity="error">{error.message}</Alert> : <RowsSkeleton />;
  const { obstacles } = data.preview;
  if (obstacles.length > 0) return <Alert severity="warning">{obstacles.join(' ')}</Alert>;
  return <Consequences preview={data.preview} intoId={intoId} />;
}

export function MergeCustomer({
  customer: { id, name },
  into,
  button = QUIET,
}: {
  customer: Reference;
  into?: Reference;
  button?: ButtonProps;
}): ReactElement {
  const navigate = useNavigate();
  async function submit({ intoId, from }: Values): Promise<void> {
    const chosen = Object.entries(from?.[intoId] ?? {}) as [MergedField, string][];
    const take = chosen.length > 0 ? chosen.flatMap(([field, side]) => (side === 'going' ? field : [])) : undefined;
    await dataProvider.call('POST /customers/:id/merge', { id, body: { intoId, take } });
    if (!into) await navigate(`/app/customers/${intoId}`, { replace: true });
  }
  return (
    <FormDialog<Values>
      label={into ? t('Review::verb') : t('Merge into another customer')}
      button={button}
      title={t('Merge {name}', { name })}
      text={t(
        'All that it has moves to the customer that stays. Finding references, signed authorizations, approved reports and statements stay as they are, and old links keep working.',
      )}
      submitLabel={t('Merge')}
      isDestructive
      isFinal
      initial={{ intoId: into?.id }}
      submit={submit}
      done={t('Customers merged.')}
    >
      <ReferenceInput source="intoId" reference="customers" sort={{ field: 'name', order: 'ASC' }}>
        <AutocompleteInput
          label={t('The customer that stays')}
          validate={REQUIRED}
          getOptionDisabled={(option: Reference) => option.id === id}
        />
      </ReferenceInput>
      <Preview id={id} />
    </FormDialog>
  );
}

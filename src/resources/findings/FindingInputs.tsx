import { Box, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { AutocompleteInput, NumberInput, SelectInput } from 'react-admin';
import { useFieldArray, useFormContext, useWatch } from 'react-hook-form';
import { scoreCvss } from '@contract/cvss';
import { TEAM } from '@contract/roles';
import type { Asset } from '@contract/schemas/assets';
import type { Reference } from '@contract/schemas/common';
import type { Finding } from '@contract/schemas/findings';
import { SEVERITY_LABELS } from '@contract/severity';
import { useAll, useRead } from '../../dataProvider/hooks';
import { useActsAs } from '../../state/session';
import { choicesFrom, choicesOf } from '../../ui/format';
import { InputRow, REQUIRED, Text } from '../../ui/forms/inputs';
import { Section } from '../../ui/Section';

export function RatingInputs(): ReactElement {
  const { setValue } = useFormContext();
  const [vector, severity] = useWatch<Finding, ['cvssVector', 'severity']>({ name: ['cvssVector', 'severity'] });
  const categories = useRead<{ categories: string[] }>('findings/categories').data?.categories;
  const cvss = vector ? scoreCvss(vector) : undefined;
  const scored = cvss && 'score' in cvss ? cvss : undefined;

  function followVector({ target }: { target: { value: string } }): void {
    const typed = scoreCvss(target.value);
    if ('severity' in typed) setValue('severity', typed.severity, { shouldDirty: true, shouldValidate: true });
  }

  return (
    <>
      <Text
        source="cvssVector"
        label="CVSS vector"
        onChange={followVector}
        helperText={
          scored
            ? `Scores ${scored.score.toFixed(1)}, ${SEVERITY_LABELS[scored.severity]}`
            : 'Version 3.1 or 4.0. It sets the severity.'
        }
      />
      <InputRow>
        <SelectInput source="severity" label="Severity" choices={choicesOf(SEVERITY_LABELS)} />
        <SelectInput
          source="category"
          label="Category"
          choices={choicesFrom(categories)}
          parse={(value: string) => value}
        />
        <NumberInput source="cwe" label="CWE number" min={1} />
      </InputRow>
      {scored && severity && scored.severity !== severity && (
        <Text source="severityReason" label="Why the severity differs from the vector’s" validate={REQUIRED} />
      )}
    </>
  );
}

export function LocationInputs({ projectId, known }: { projectId: string; known: Reference[] }): ReactElement {
  const { fields, append, remove } = useFieldArray({ name: 'locations' });
  const inScope = useAll<Asset>('assets', { projectId }, { enabled: useActsAs()(...TEAM) }).data ?? [];
  const choices = [...new Map([...known, ...inScope].map(({ id, name }) => [id, { id, name }])).values()];
  return (
    <Section
      title="Locations"
      actions={
        <Button size="small" onClick={() => append({ assetId: choices[0]?.id, place: '' })}>
          Add a location
        </Button>
      }
    >
      {fields.length === 0 && (
        <Typography color="textSecondary">Say where the weakness is, so that each place can be retested.</Typography>
      )}
      {fields.map(({ id }, index) => (
        <Box key={id} sx={{ display: 'grid', gridTemplateColumns: '1fr auto', gap: 1, alignItems: 'start' }}>
          <InputRow>
            <AutocompleteInput
              source={`locations.${index}.assetId`}
              label="Asset"
              choices={choices}
              validate={REQUIRED}
            />
            <Text source={`locations.${index}.place`} label="Port, path or parameter" />
          </InputRow>
          <Button onClick={() => remove(index)}>Remove</Button>
        </Box>
      ))}
    </Section>
  );
}

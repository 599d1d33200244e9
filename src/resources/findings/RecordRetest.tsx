import { Box, Button, Typography, type ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { RadioButtonGroupInput } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import { t } from '@contract/i18n';
import type { Finding, FindingLocation } from '@contract/schemas/findings';
import { locationName } from '@contract/text';
import { dataProvider } from '../../dataProvider';
import { MarkdownInput } from '../../editor/MarkdownInput';
import { choicesOf } from '../../ui/format';
import { FormDialog } from '../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../ui/forms/inputs';

const RESULTS = choicesOf({ fixed: t('Fixed'), open: t('Still open') });

interface Values {
  result?: 'fixed' | 'open';
  evidence: string;
  /** By the location's id. One without a result was not retested. */
  at?: Record<string, { result?: 'fixed' | 'open'; evidence?: string } | undefined>;
}

function LocationResult({ location: { id, asset, place, status } }: { location: FindingLocation }): ReactElement {
  const isTested = Boolean(useWatch({ name: `at.${id}.result` }));
  const name = locationName(asset.name, place);
  return (
    <Box role="group" aria-label={name} sx={{ pb: 1, overflowWrap: 'anywhere' }}>
      <Typography>
        <strong>{name}</strong> {status === 'fixed' && t('(already fixed)')}
      </Typography>
      <RadioButtonGroupInput
        source={`at.${id}.result`}
        label={false}
        choices={RESULTS}
        helperText={false}
        margin="none"
      />
      {isTested && <Text source={`at.${id}.evidence`} label={t('Evidence here')} multiline helperText={false} />}
    </Box>
  );
}

function AllFixed({ locations }: { locations: FindingLocation[] }): ReactElement {
  const { setValue } = useFormContext();
  return (
    <Button
      size="small"
      sx={{ alignSelf: 'flex-start' }}
      onClick={() => locations.forEach(({ id }) => setValue(`at.${id}.result`, 'fixed', { shouldDirty: true }))}
    >
      {t('Mark all as fixed')}
    </Button>
  );
}

export function RecordRetest({ finding, button }: { finding: Finding; button?: ButtonProps }): ReactElement {
  const locations = finding.locations.filter(({ published }) => published);
  const submit = ({ result, evidence, at }: Values): Promise<unknown> =>
    dataProvider.call('POST /findings/:id/record-retest', {
      id: finding.id,
      body: {
        result: result ?? undefined,
        evidence,
        locations: locations.flatMap(({ id }) =>
          at?.[id]?.result ? { id, result: at[id].result, evidence: at[id].evidence ?? '' } : [],
        ),
      },
    });
  return (
    <FormDialog<Values>
      label={t('Record a retest')}
      button={button}
      text={t('The finding is fixed once all its locations are. The customer reads this at once.')}
      submitLabel={t('Record::verb')}
      initial={{ evidence: '' }}
      draft={`retest-${finding.id}`}
      submit={submit}
      done={t('Retest recorded.')}
    >
      {locations.length === 0 && (
        <RadioButtonGroupInput source="result" label={t('Result')} choices={RESULTS} validate={REQUIRED} />
      )}
      {locations.length > 1 && <AllFixed locations={locations} />}
      {locations.map((location) => (
        <LocationResult key={location.id} location={location} />
      ))}
      <MarkdownInput source="evidence" label={t('Evidence')} uploadTo={finding.assessmentId} />
    </FormDialog>
  );
}

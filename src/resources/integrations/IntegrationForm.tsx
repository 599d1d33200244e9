import { Box, FormControl, FormHelperText, FormLabel, Link, Stack, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import {
  AutocompleteArrayInput,
  BooleanInput,
  CheckboxGroupInput,
  InputHelperText,
  RadioButtonGroupInput,
  useInput,
} from 'react-admin';
import { useFormState } from 'react-hook-form';
import { t } from '@contract/i18n';
import { INTEGRATION_EVENT_LABELS } from '@contract/integrations';
import type { Integration, IntegrationChanges, SettingField } from '@contract/schemas/integrations';
import { SEVERITIES, SEVERITY_LABELS } from '@contract/severity';
import { useAll } from '../../dataProvider/hooks';
import { useSession } from '../../state/session';
import { choicesOf } from '../../ui/format';
import { REQUIRED, Text } from '../../ui/forms/inputs';
import { ServerForm } from '../../ui/forms/ServerForm';
import { SubmitButton } from '../../ui/forms/SubmitButton';
import { Section } from '../../ui/Section';

const RULES = [
  { id: 'finding.published', name: t('When a finding of these severities is published') },
  { id: 'button', name: t('Only with the button on a finding’s page') },
];

/** Five boxes for one value, which holds them with commas between. */
function SeverityInputs({ source, label }: { source: string; label: string }): ReactElement {
  const { field, fieldState } = useInput<string>({ source });
  const values = String(field.value).split(/, ?/);
  const set = (index: number, typed: string): void =>
    field.onChange(
      SEVERITIES.map((_, at) => (at === index ? typed.replaceAll(',', '') : (values[at] ?? ''))).join(', '),
    );
  return (
    <FormControl component="fieldset" error={fieldState.invalid}>
      <FormLabel component="legend">{label}</FormLabel>
      <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fit, minmax(110px, 1fr))', gap: 1.5, mt: 1.5 }}>
        {SEVERITIES.map((severity, index) => (
          <TextField
            key={severity}
            label={SEVERITY_LABELS[severity]}
            value={values[index] ?? ''}
            onChange={({ target }) => set(index, target.value)}
          />
        ))}
      </Box>
      <FormHelperText>
        <InputHelperText error={fieldState.error?.message} />
      </FormHelperText>
    </FormControl>
  );
}

function SettingInput({ field, isStored }: { field: SettingField; isStored: boolean }): ReactElement {
  const { name, label, type, help, isSecret, isRequired } = field;
  const source = `settings.${name}`;
  if (type === 'boolean') return <BooleanInput source={source} label={label} helperText={help} />;
  if (type === 'severities') return <SeverityInputs source={source} label={label} />;
  return (
    <Text
      multiline={type === 'lines'}
      source={source}
      label={label}
      helperText={isStored ? t('Stored. Leave this empty to keep it.') : help}
      validate={isRequired && !isStored ? REQUIRED : undefined}
      {...(isSecret && { type: 'password', autoComplete: 'new-password' })}
    />
  );
}

function ConnectionInputs({
  integration: { fields, hasConsent, storedSecrets = [] },
}: {
  integration: Integration;
}): ReactElement {
  const [asksAll, setAsksAll] = useState(false);
  const problems = useFormState().errors.settings ?? {};
  const isTuckedAway = ({ name, isAdvanced, isCredential }: SettingField): boolean =>
    !asksAll && !(name in problems) && Boolean(isAdvanced || (hasConsent && isCredential));
  return (
    <>
      {fields.map((field) => {
        const isSpare = hasConsent && field.isCredential;
        const shown = isSpare
          ? { ...field, isRequired: false, help: t('Only to use a pasted token in place of the consent.') }
          : field;
        return (
          !isTuckedAway(field) && (
            <SettingInput key={field.name} field={shown} isStored={storedSecrets.includes(field.name)} />
          )
        );
      })}
      {fields.some(isTuckedAway) && (
        <Link component="button" type="button" onClick={() => setAsksAll(true)} sx={{ alignSelf: 'start', py: 0.5 }}>
          {t('More settings')}
        </Link>
      )}
    </>
  );
}

function CoverageInputs({ isTracker }: { isTracker: boolean }): ReactElement {
  const { data: projects = [] } = useAll('projects');
  const isStaff = useSession().user.accountType === 'staff';
  const choices = projects.map(({ id, name, customer }) => ({
    id,
    name: isStaff ? `${name} (${customer.name})` : name,
  }));
  return (
    <>
      <AutocompleteArrayInput
        source="projectIds"
        label={t('Projects')}
        choices={choices}
        helperText={t('With none chosen it covers every project, later ones too.')}
      />
      <CheckboxGroupInput source="severities" label={t('Severities')} choices={choicesOf(SEVERITY_LABELS)} />
      {isTracker ? (
        <RadioButtonGroupInput
          source="events"
          label={t('Create tickets')}
          row={false}
          choices={RULES}
          format={(events?: string[]) => (events?.includes('finding.published') ? 'finding.published' : 'button')}
          parse={(rule: string) => (rule === 'button' ? [] : [rule])}
        />
      ) : (
        <CheckboxGroupInput
          source="events"
          label={t('Events')}
          choices={choicesOf(INTEGRATION_EVENT_LABELS)}
          sx={{ '& .MuiFormControlLabel-root': { width: 200 } }}
        />
      )}
    </>
  );
}

/** It keeps no draft, since it holds secrets. */
export function IntegrationForm({
  integration,
  save,
}: {
  integration: Integration;
  save: (values: IntegrationChanges) => Promise<unknown>;
}): ReactElement {
  const { name, settings, projectIds, severities, events, version, connected, isTracker } = integration;
  const given = (values: IntegrationChanges): IntegrationChanges => ({
    ...values,
    settings: Object.fromEntries(Object.entries(values.settings ?? {}).filter(([, value]) => (value ?? null) !== null)),
  });
  return (
    <ServerForm<IntegrationChanges>
      key={version}
      initial={{ name, settings, projectIds, severities, events, version }}
      submit={(values) => save(given(values))}
    >
      {(problem) => (
        <Stack spacing={3}>
          <Section title={t('Connection')}>
            <Stack spacing={1} sx={{ pt: 1 }}>
              <Text source="name" label={t('Name')} validate={REQUIRED} />
              <ConnectionInputs integration={integration} />
            </Stack>
          </Section>
          <Section title={t('What it covers')}>
            <Stack sx={{ pt: 1 }}>
              <CoverageInputs isTracker={isTracker} />
            </Stack>
          </Section>
          {problem}
          <Box>
            <SubmitButton label={connected ? t('Save') : t('Connect')} />
          </Box>
        </Stack>
      )}
    </ServerForm>
  );
}

import type { ReactElement } from 'react';
import { BooleanInput, NumberInput, SelectInput } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import type { AiSettings, AiSettingsChanges } from '@contract/schemas/ai';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../../ui/forms/inputs';

export const PROVIDER_LABELS = { 'openai-compatible': 'OpenAI-compatible server', anthropic: 'Anthropic' };

function Inputs({ hasKey }: { hasKey: boolean }): ReactElement {
  const isAnthropic = useWatch({ name: 'provider' }) === 'anthropic';
  const { setValue } = useFormContext();
  return (
    <>
      <SelectInput
        source="provider"
        label="Provider"
        choices={Object.entries(PROVIDER_LABELS).map(([id, name]) => ({ id, name }))}
        validate={REQUIRED}
        onChange={() => setValue('baseUrl', '')}
      />
      <Text
        source="baseUrl"
        label="Address"
        helperText={
          isAnthropic
            ? 'Leave it empty for Anthropic’s own.'
            : 'Such as http://127.0.0.1:11434/v1 for Ollama. The operator must list a private address in OUTBOUND_ALLOW.'
        }
      />
      <Text source="model" label="Model" validate={REQUIRED} helperText="Its name at the provider." />
      <Text
        source="apiKey"
        label="API key"
        type="password"
        autoComplete="new-password"
        helperText={
          hasKey
            ? 'Leave it empty to keep it. A new address needs it again.'
            : !isAnthropic && 'A local server may need none.'
        }
      />
      <BooleanInput
        source="isRelay"
        label="It passes text on to a hosted model"
        helperText="For a gateway on your own network. Each customer’s consent is then needed, as for any outside address."
      />
      <InputRow>
        <NumberInput
          source="contextTokens"
          label="Context size in tokens"
          helperText="No more than the server runs the model with."
          validate={REQUIRED}
        />
        <NumberInput
          source="timeoutSeconds"
          label="Seconds to wait"
          helperText="For the first word, or the next."
          validate={REQUIRED}
        />
      </InputRow>
    </>
  );
}

interface ModelDialogProps {
  settings: AiSettings;
  hasKey: boolean;
  save: (changes: object) => Promise<unknown>;
}

export function ModelDialog({ settings, hasKey, save }: ModelDialogProps): ReactElement {
  const { provider, baseUrl, model, isRelay, contextTokens, timeoutSeconds } = settings;
  const isSet = provider !== 'none';
  return (
    <FormDialog<AiSettingsChanges>
      label={isSet ? 'Change' : 'Choose a model'}
      title="The model"
      submitLabel="Save"
      done="Saved."
      initial={{
        provider: isSet ? provider : 'openai-compatible',
        baseUrl,
        model,
        isRelay,
        contextTokens,
        timeoutSeconds,
      }}
      submit={({ apiKey, ...values }) => save({ ...values, apiKey: apiKey || undefined })}
    >
      <Inputs hasKey={hasKey} />
    </FormDialog>
  );
}

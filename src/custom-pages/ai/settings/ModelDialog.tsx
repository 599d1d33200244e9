import type { ReactElement } from 'react';
import { BooleanInput, NumberInput, SelectInput } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import { t } from '@contract/i18n';
import type { AiSettings, AiSettingsChanges } from '@contract/schemas/ai';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../../ui/forms/inputs';

export const PROVIDER_LABELS = { 'openai-compatible': t('OpenAI-compatible server'), anthropic: 'Anthropic' };

function Inputs({ hasKey }: { hasKey: boolean }): ReactElement {
  const isAnthropic = useWatch({ name: 'provider' }) === 'anthropic';
  const { setValue } = useFormContext();
  return (
    <>
      <SelectInput
        source="provider"
        label={t('Provider')}
        choices={Object.entries(PROVIDER_LABELS).map(([id, name]) => ({ id, name }))}
        validate={REQUIRED}
        onChange={() => setValue('baseUrl', '')}
      />
      <Text
        source="baseUrl"
        label={t('Address')}
        helperText={
          isAnthropic
            ? t('Leave it empty for Anthropic’s own.')
            : t(
                'Such as http://127.0.0.1:11434/v1 for Ollama. The operator must list a private address in OUTBOUND_ALLOW.',
              )
        }
      />
      <Text source="model" label={t('Model')} validate={REQUIRED} helperText={t('Its name at the provider.')} />
      <Text
        source="apiKey"
        label={t('API key')}
        type="password"
        autoComplete="new-password"
        helperText={
          hasKey
            ? t('Leave it empty to keep it. A new address needs it again.')
            : !isAnthropic && t('A local server may need none.')
        }
      />
      <BooleanInput
        source="isRelay"
        label={t('It passes text on to a hosted model')}
        helperText={t(
          'For a gateway on your own network. Each customer’s consent is then needed, as for any outside address.',
        )}
      />
      <InputRow>
        <NumberInput
          source="contextTokens"
          label={t('Context size in tokens')}
          helperText={t('No more than the server runs the model with.')}
          validate={REQUIRED}
        />
        <NumberInput
          source="timeoutSeconds"
          label={t('Seconds to wait')}
          helperText={t('For the first word, or the next.')}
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
      label={isSet ? t('Change::verb') : t('Choose a model')}
      title={t('The model')}
      submitLabel={t('Save')}
      done={t('Saved.')}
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

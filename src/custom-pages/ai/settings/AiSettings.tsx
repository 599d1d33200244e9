import { Alert, Button, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { NumberInput, SelectInput } from 'react-admin';
import { t } from '@contract/i18n';
import type { AiSettings as Settings } from '@contract/schemas/ai';
import { dataProvider } from '../../../dataProvider';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../../ui/forms/inputs';
import { SettingsForm } from '../../../ui/forms/SettingsForm';
import { Section } from '../../../ui/Section';
import { SettingRow, WithReply } from '../../../ui/settings';
import { Calls } from './Calls';
import { Consents } from './Consents';
import { ModelDialog, PROVIDER_LABELS } from './ModelDialog';

const save = dataProvider.submitTo('POST /settings/ai');

function Test(): ReactElement {
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: () => dataProvider.call('POST /settings/ai/test'),
  });
  return (
    <>
      <SettingRow
        title={t('Test')}
        text={t(
          'Asks the model for one sentence, then checks that it reads a long text whole. No customer’s data is sent.',
        )}
      >
        <Button variant="outlined" loading={isPending} onClick={() => mutate()}>
          {t('Test the model')}
        </Button>
      </SettingRow>
      {(data ?? error) && (
        <Alert severity={data ? 'success' : 'error'} sx={{ mx: 2, mb: 2, overflowWrap: 'anywhere' }}>
          {data ? t('The model answered: “{answer}”', { answer: data.answer }) : error?.message}
        </Alert>
      )}
    </>
  );
}

function Model({ settings, hasKey }: { settings: Settings; hasKey: boolean }): ReactElement {
  const { provider, model, baseUrl } = settings;
  const isSet = provider !== 'none';
  return (
    <Section title={t('Model')} flush>
      <SettingRow
        title={isSet ? model : t('No model is set')}
        text={
          isSet
            ? t('{provider} at {baseUrl}', { provider: PROVIDER_LABELS[provider], baseUrl })
            : t('Nothing is sent anywhere until you choose one.')
        }
      >
        {isSet && (
          <FormDialog
            label={t('Switch off')}
            title={t('Switch AI off')}
            isDestructive
            text={t('No further call is made, and the API key is erased.')}
            submit={() => save({ provider: 'none' })}
          />
        )}
        <ModelDialog {...{ settings, hasKey, save }} />
      </SettingRow>
      <SettingRow
        title={t('What is sent')}
        text={t(
          'Only the text that a person asks about, with secrets, customers’ names and hosts masked. Each AI button can show the request first. A model outside your own network gets a customer’s text only with its consent, and a customer’s admin can forbid AI altogether.',
        )}
      />
      {isSet && <Test key={baseUrl + model} />}
    </Section>
  );
}

export default function AiSettings(): ReactElement {
  return (
    <WithReply read="GET /settings/ai">
      {({ settings, hasKey, hostedAt, today }) => (
        <>
          <Model {...{ settings, hasKey }} />
          {hostedAt && <Consents host={hostedAt} />}
          <SettingsForm title={t('House style')} initial={settings} save={save}>
            <Text source="voice" label={t('Voice')} multiline />
            <InputRow>
              <SelectInput
                source="spelling"
                label={t('Spelling')}
                choices={[t('American'), t('British')].map((id) => ({ id, name: id }))}
                validate={REQUIRED}
              />
              <Text source="wordsToAvoid" label={t('Words to avoid')} helperText={t('With commas between them.')} />
            </InputRow>
          </SettingsForm>
          <SettingsForm title={t('Daily caps')} initial={settings} save={save}>
            <Typography color="textSecondary" sx={{ pb: 1.5 }}>
              {t(
                'So far today: {calls, plural, one {# call} other {# calls}}, with {inputTokens, plural, one {# token} other {# tokens}} sent and {outputTokens, plural, one {# token} other {# tokens}} received. A long report takes one call for each part.',
                { calls: today.calls, inputTokens: today.inputTokens, outputTokens: today.outputTokens },
              )}
            </Typography>
            <InputRow>
              <NumberInput source="dailyCalls" label={t('Calls a day in all')} min={0} validate={REQUIRED} />
              <NumberInput
                source="dailyCallsPerCompany"
                label={t('Calls a day for each customer or partner')}
                helperText={t('With 0, only your staff can ask.')}
                min={0}
                validate={REQUIRED}
              />
            </InputRow>
          </SettingsForm>
          <Calls />
        </>
      )}
    </WithReply>
  );
}

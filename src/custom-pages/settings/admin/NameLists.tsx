import type { ReactElement } from 'react';
import { TextInput } from 'react-admin';
import { t } from '@contract/i18n';
import { dataProvider } from '../../../dataProvider';
import { InputRow } from '../../../ui/forms/inputs';
import { SettingsForm } from '../../../ui/forms/SettingsForm';
import { WithReply } from '../../../ui/settings';

const LISTS = { industries: t('Industries'), findingCategories: t('Finding categories') } as const;

function save(texts: Partial<Record<string, string | null>>): Promise<unknown> {
  const lists = Object.entries(texts).map(([name, text]) => [
    name,
    (text ?? '').split('\n').filter((line) => line.trim()),
  ]);
  return dataProvider.call('POST /settings', { body: Object.fromEntries(lists) });
}

export default function NameLists(): ReactElement {
  return (
    <WithReply read="GET /settings">
      {({ settings }) => (
        <SettingsForm
          title={t('Lists')}
          initial={{
            industries: settings.industries.join('\n'),
            findingCategories: settings.findingCategories.join('\n'),
          }}
          save={save}
        >
          <InputRow>
            {Object.entries(LISTS).map(([source, label]) => (
              <TextInput
                key={source}
                source={source}
                label={label}
                multiline
                minRows={15}
                helperText={t('One on each line. Records keep a name that you take away.')}
              />
            ))}
          </InputRow>
        </SettingsForm>
      )}
    </WithReply>
  );
}

import type { ReactElement } from 'react';
import { TextInput } from 'react-admin';
import type { FirmSettings } from '@contract/schemas/firm';
import { api } from '../../../dataProvider/http';
import { InputRow } from '../../../ui/forms/inputs';
import { WithReply } from '../parts';
import { SettingsForm } from '../SettingsForm';

const LISTS = { industries: 'Industries', findingCategories: 'Finding categories' } as const;

function save(texts: Partial<Record<string, string | null>>): Promise<unknown> {
  const lists = Object.entries(texts).map(([name, text]) => [
    name,
    (text ?? '').split('\n').filter((line) => line.trim()),
  ]);
  return api.post('settings', Object.fromEntries(lists));
}

export default function NameLists(): ReactElement {
  return (
    <WithReply<{ settings: FirmSettings }> path="settings">
      {({ settings }) => (
        <SettingsForm
          title="Lists"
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
                helperText="One on each line. Records keep a name that you take away."
              />
            ))}
          </InputRow>
        </SettingsForm>
      )}
    </WithReply>
  );
}

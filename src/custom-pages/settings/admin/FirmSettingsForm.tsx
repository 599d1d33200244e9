import type { ReactElement, ReactNode } from 'react';
import type { FirmSettings } from '@contract/schemas/firm';
import { api } from '../../../dataProvider/http';
import { loadBranding } from '../../../state/shell';
import { WithReply } from '../parts';
import { SettingsForm } from '../SettingsForm';

/** A card of inputs whose `source`s are fields of `FirmSettings`. */
export function FirmSettingsForm({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <WithReply<{ settings: FirmSettings }> path="settings">
      {({ settings }) => (
        <SettingsForm
          title={title}
          initial={settings}
          save={(changes) => api.post('settings', changes).then(loadBranding)}
        >
          {children}
        </SettingsForm>
      )}
    </WithReply>
  );
}

import type { ReactElement, ReactNode } from 'react';
import { loadBranding } from '../../../authProvider/branding';
import { dataProvider } from '../../../dataProvider';
import { SettingsForm } from '../../../ui/forms/SettingsForm';
import { WithReply } from '../../../ui/settings';

/** A card of inputs whose `source`s are fields of `FirmSettings`. */
export function FirmSettingsForm({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <WithReply read="GET /settings">
      {({ settings }) => (
        <SettingsForm
          title={title}
          initial={settings}
          save={(changes) => dataProvider.call('POST /settings', { body: changes }).then(loadBranding)}
        >
          {children}
        </SettingsForm>
      )}
    </WithReply>
  );
}

import { type ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import type { BodyOf } from '@contract/api';
import { leavePortal, reloadSessionEverywhere } from '../../../authProvider/session';
import { dataProvider } from '../../../dataProvider';
import { useSession } from '../../../state/session';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../../ui/forms/inputs';
import { PasswordAgain } from '../../../ui/forms/PasswordAgain';
import { PasswordMeter } from '../../../ui/PasswordMeter';
import { Section } from '../../../ui/Section';
import { SettingRow } from '../../../ui/settings';
import { OwnSso } from './OwnSso';
import { SecondFactor } from './SecondFactor';

function NewPassword(): ReactElement {
  const { email, name } = useSession().profile;
  const password = (useWatch({ name: 'newPassword' }) as string | undefined) ?? '';
  return (
    <div>
      <Text
        source="newPassword"
        label="New password"
        type="password"
        autoComplete="new-password"
        validate={REQUIRED}
        helperText={false}
      />
      <PasswordMeter password={password} ownWords={[email, name]} />
    </div>
  );
}

export function Security(): ReactElement {
  const { email, pendingEmail } = useSession().profile;
  return (
    <>
      <Section title="Signing in" flush>
        <SettingRow
          title="Email address"
          text={pendingEmail ? `${email}. A link to confirm ${pendingEmail} has been mailed there.` : email}
        >
          <FormDialog
            label="Change address"
            text="It changes when you open the link that we mail to the new address."
            submitLabel="Send the link"
            done="The link is on its way."
            submit={(values: BodyOf<'POST /users/me/email'>) =>
              dataProvider.call('POST /users/me/email', { body: values }).then(reloadSessionEverywhere)
            }
          >
            <Text source="email" label="New email" type="email" validate={REQUIRED} autoFocus />
            <PasswordAgain />
          </FormDialog>
        </SettingRow>
        <SettingRow title="Password" text="Changing it signs your other devices out.">
          <FormDialog
            label="Change password"
            done="Your password is changed."
            submit={dataProvider.submitTo('POST /users/me/password')}
          >
            <PasswordAgain source="currentPassword" />
            <NewPassword />
          </FormDialog>
        </SettingRow>
        <OwnSso />
      </Section>
      <SecondFactor />
      <Section title="Leaving" flush>
        <SettingRow title="Delete your account" text="Your name stays on what you wrote.">
          <FormDialog
            label="Delete account"
            button={{ color: 'error' }}
            isDestructive
            text="You leave every company on this portal, and your address, password and picture are erased. Your open work is left unassigned. This cannot be undone."
            submit={(values: BodyOf<'DELETE /users/me'>) =>
              dataProvider.call('DELETE /users/me', { body: values }).then(leavePortal)
            }
          >
            <PasswordAgain />
          </FormDialog>
        </SettingRow>
      </Section>
    </>
  );
}

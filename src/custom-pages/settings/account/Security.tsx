import { type ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import type { BodyOf } from '@contract/api';
import { t } from '@contract/i18n';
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
        label={t('New password')}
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
      <Section title={t('Signing in')} flush>
        <SettingRow
          title={t('Email address')}
          text={
            pendingEmail
              ? t('{email}. A link to confirm {pendingEmail} has been mailed there.', { email, pendingEmail })
              : email
          }
        >
          <FormDialog
            label={t('Change address')}
            text={t('It changes when you open the link that we mail to the new address.')}
            submitLabel={t('Send the link')}
            done={t('The link is on its way.')}
            submit={(values: BodyOf<'POST /users/me/email'>) =>
              dataProvider.call('POST /users/me/email', { body: values }).then(reloadSessionEverywhere)
            }
          >
            <Text source="email" label={t('New email')} type="email" validate={REQUIRED} autoFocus />
            <PasswordAgain />
          </FormDialog>
        </SettingRow>
        <SettingRow title={t('Password')} text={t('Changing it signs your other devices out.')}>
          <FormDialog
            label={t('Change password')}
            done={t('Your password is changed.')}
            submit={dataProvider.submitTo('POST /users/me/password')}
          >
            <PasswordAgain source="currentPassword" />
            <NewPassword />
          </FormDialog>
        </SettingRow>
        <OwnSso />
      </Section>
      <SecondFactor />
      <Section title={t('Leaving')} flush>
        <SettingRow title={t('Delete your account')} text={t('Your name stays on what you wrote.')}>
          <FormDialog
            label={t('Delete account')}
            button={{ color: 'error' }}
            isDestructive
            text={t(
              'You leave every company on this portal, and your address, password and picture are erased. Your open work is left unassigned. This cannot be undone.',
            )}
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

import type { ReactElement } from 'react';
import { BooleanInput } from 'react-admin';
import { t } from '@contract/i18n';
import { listOf } from '@contract/text';
import { dataProvider } from '../../../dataProvider';
import { useSession } from '../../../state/session';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { PasswordAgain } from '../../../ui/forms/PasswordAgain';
import { Section } from '../../../ui/Section';
import { SettingRow, WithReply } from '../../../ui/settings';
import { StatusChip } from '../../../ui/StatusChip';

const NAMES_SHOWN = 5;

function lacking(names: string[]): string {
  if (names.length === 0) return t('Everyone has one.');
  const more =
    names.length > NAMES_SHOWN
      ? [t('{count, plural, one {# other} other {# others}}', { count: names.length - NAMES_SHOWN })]
      : [];
  return t('Still without one: {value}.', { value: listOf([...names.slice(0, NAMES_SHOWN), ...more]) });
}

export function SignInRules(): ReactElement {
  const isFirm = useSession().user.accountType === 'staff';
  return (
    <WithReply read="GET /company/signin">
      {({ requiresPasskey, withoutPasskey }) => (
        <Section title={t('Passkeys and sign-ins')} flush>
          <SettingRow title={t('Passkeys')} text={lacking(withoutPasskey)}>
            {requiresPasskey && <StatusChip label={t('Required')} tone="success" />}
            <FormDialog
              label={requiresPasskey ? t('Make them optional') : t('Require passkeys')}
              text={
                requiresPasskey
                  ? t('A password and a code will open your company again.')
                  : t(
                      'Sign-ins by password end now. Whoever has no passkey makes one at their next sign-in. Single sign-on is not affected.',
                    )
              }
              done={t('Saved.')}
              initial={{ requiresPasskey: !requiresPasskey }}
              submit={dataProvider.submitTo('POST /company/signin')}
            >
              <PasswordAgain />
            </FormDialog>
          </SettingRow>
          <SettingRow
            title={t('Sign everyone out')}
            text={t('Ends every sign-in to your company but this one. API tokens stay.')}
          >
            <FormDialog
              label={t('Sign everyone out')}
              isDestructive
              done={t('Everyone else is signed out.')}
              submit={dataProvider.submitTo('POST /company/signout')}
            >
              {isFirm && <BooleanInput source="everyone" label={t('Partners and customers too')} />}
              <PasswordAgain />
            </FormDialog>
          </SettingRow>
        </Section>
      )}
    </WithReply>
  );
}

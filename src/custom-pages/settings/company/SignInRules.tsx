import type { ReactElement } from 'react';
import { BooleanInput } from 'react-admin';
import { countOf, listOf } from '@contract/text';
import { dataProvider } from '../../../dataProvider';
import { useSession } from '../../../state/session';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { PasswordAgain } from '../../../ui/forms/PasswordAgain';
import { Section } from '../../../ui/Section';
import { SettingRow, WithReply } from '../../../ui/settings';
import { StatusChip } from '../../../ui/StatusChip';

const NAMES_SHOWN = 5;

function lacking(names: string[]): string {
  if (names.length === 0) return 'Everyone has one.';
  const more = names.length > NAMES_SHOWN ? [countOf(names.length - NAMES_SHOWN, 'other')] : [];
  return `Still without one: ${listOf([...names.slice(0, NAMES_SHOWN), ...more])}.`;
}

export function SignInRules(): ReactElement {
  const isFirm = useSession().user.accountType === 'staff';
  return (
    <WithReply read="GET /company/signin">
      {({ requiresPasskey, withoutPasskey }) => (
        <Section title="Passkeys and sign-ins" flush>
          <SettingRow title="Passkeys" text={lacking(withoutPasskey)}>
            {requiresPasskey && <StatusChip label="Required" tone="success" />}
            <FormDialog
              label={requiresPasskey ? 'Make them optional' : 'Require passkeys'}
              text={
                requiresPasskey
                  ? 'A password and a code will open your company again.'
                  : 'Sign-ins by password end now. Whoever has no passkey makes one at their next sign-in. Single sign-on is not affected.'
              }
              done="Saved."
              initial={{ requiresPasskey: !requiresPasskey }}
              submit={dataProvider.submitTo('POST /company/signin')}
            >
              <PasswordAgain />
            </FormDialog>
          </SettingRow>
          <SettingRow
            title="Sign everyone out"
            text="Ends every sign-in to your company but this one. API tokens stay."
          >
            <FormDialog
              label="Sign everyone out"
              isDestructive
              done="Everyone else is signed out."
              submit={dataProvider.submitTo('POST /company/signout')}
            >
              {isFirm && <BooleanInput source="everyone" label="Partners and customers too" />}
              <PasswordAgain />
            </FormDialog>
          </SettingRow>
        </Section>
      )}
    </WithReply>
  );
}

import type { ReactElement } from 'react';
import { useRead } from '../../../dataProvider/hooks';
import { api } from '../../../dataProvider/http';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { PasswordAgain } from '../../../ui/forms/PasswordAgain';
import { StatusChip } from '../../../ui/StatusChip';
import { SettingRow } from '../parts';

export function LinkOwnAccount(): ReactElement {
  return (
    <FormDialog
      label="Link my account"
      text="You go to your company’s provider, sign in there, and come back."
      submitLabel="Continue"
      submit={async (values) =>
        location.assign((await api.post<{ redirect: string }>('users/me/sso', values)).redirect)
      }
    >
      <PasswordAgain />
    </FormDialog>
  );
}

export function OwnSso(): ReactElement | null {
  const sso = useRead<{ sso: { handle: string; isLinked: boolean } | null }>('users/me/sso').data?.sso;
  if (!sso) return null;
  const noPassword = sso.isLinked
    ? ' If you never chose a password and need one here, use “Forgot your password?” at sign-in.'
    : '';
  return (
    <SettingRow title="Single sign-on" text={`Your company’s sign-in name is “${sso.handle}”.${noPassword}`}>
      {sso.isLinked ? <StatusChip label="Linked" tone="success" /> : <LinkOwnAccount />}
    </SettingRow>
  );
}

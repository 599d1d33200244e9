import type { ReactElement } from 'react';
import { dataProvider } from '../../../dataProvider';
import { useRead } from '../../../dataProvider/hooks';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { PasswordAgain } from '../../../ui/forms/PasswordAgain';
import { SettingRow } from '../../../ui/settings';
import { StatusChip } from '../../../ui/StatusChip';

export function LinkOwnAccount(): ReactElement {
  return (
    <FormDialog
      label="Link my account"
      text="You go to your company’s provider, sign in there, and come back."
      submitLabel="Continue"
      submit={async (values: { password: string }) =>
        location.assign((await dataProvider.call('POST /users/me/sso', { body: values })).redirect)
      }
    >
      <PasswordAgain />
    </FormDialog>
  );
}

export function OwnSso(): ReactElement | null {
  const sso = useRead('GET /users/me/sso').data?.sso;
  if (!sso) return null;
  return (
    <SettingRow title="Single sign-on" text={`Your company’s sign-in name is “${sso.handle}”.`}>
      {sso.isLinked ? <StatusChip label="Linked" tone="success" /> : <LinkOwnAccount />}
    </SettingRow>
  );
}

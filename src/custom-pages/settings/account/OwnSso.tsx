import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { dataProvider } from '../../../dataProvider';
import { useRead } from '../../../dataProvider/hooks';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { PasswordAgain } from '../../../ui/forms/PasswordAgain';
import { SettingRow } from '../../../ui/settings';
import { StatusChip } from '../../../ui/StatusChip';

export function LinkOwnAccount(): ReactElement {
  return (
    <FormDialog
      label={t('Link my account')}
      text={t('You go to your company’s provider, sign in there, and come back.')}
      submitLabel={t('Continue')}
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
    <SettingRow
      title={t('Single sign-on')}
      text={t('Your company’s sign-in name is “{handle}”.', { handle: sso.handle })}
    >
      {sso.isLinked ? <StatusChip label={t('Linked')} tone="success" /> : <LinkOwnAccount />}
    </SettingRow>
  );
}

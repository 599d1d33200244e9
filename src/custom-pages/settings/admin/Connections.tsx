import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { OauthApp } from '@contract/schemas/integrations';
import { reloadSessionEverywhere } from '../../../authProvider/session';
import { dataProvider } from '../../../dataProvider';
import { CopyBox } from '../../../ui/CopyBox';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../../ui/forms/inputs';
import { SettingsForm } from '../../../ui/forms/SettingsForm';
import { Section } from '../../../ui/Section';
import { SettingRow, WithReply } from '../../../ui/settings';
import { StatusChip } from '../../../ui/StatusChip';

function App({ app: { id, name, help, callbackUrl, clientId, authUrl, apiUrl } }: { app: OauthApp }): ReactElement {
  const save = dataProvider.submitTo('POST /settings/oauthapps/:id', { id });
  return (
    <SettingRow
      title={name}
      text={clientId ? t('Customers connect by giving their consent.') : t('Without an app, customers paste a token.')}
    >
      {clientId && <StatusChip label={t('Set up')} tone="success" />}
      {clientId && (
        <FormDialog
          label={t('Remove')}
          isFinal
          title={t('Remove the app for {name}', { name })}
          isDestructive
          text={t('Integrations that were connected through it stop working.')}
          submit={() => save({ clientId: '' })}
        />
      )}
      <FormDialog
        label={clientId ? t('Change::verb') : t('Set up')}
        title={t('Your app for {name}', { name })}
        submitLabel={t('Save')}
        done={t('Saved.')}
        initial={{ clientId, authUrl, apiUrl }}
        submit={save}
        text={
          <>
            <Typography sx={{ mb: 1.5 }}>{help}</Typography>
            <CopyBox text={callbackUrl} />
          </>
        }
      >
        <Text source="clientId" label={t('Client ID')} validate={REQUIRED} autoComplete="off" />
        <Text
          source="clientSecret"
          label={t('Client secret')}
          type="password"
          autoComplete="new-password"
          helperText={clientId ? t('Leave it empty to keep it.') : undefined}
        />
        <InputRow>
          <Text source="authUrl" label={t('Consent address')} />
          <Text source="apiUrl" label={t('API address')} />
        </InputRow>
      </FormDialog>
    </SettingRow>
  );
}

export default function Connections(): ReactElement {
  return (
    <>
      <Section title={t('OAuth apps')} flush>
        <WithReply read="GET /settings/oauthapps">
          {({ apps }) => apps.map((app) => <App key={app.id} app={app} />)}
        </WithReply>
      </Section>
      <WithReply read="GET /settings">
        {({ settings }) => (
          <SettingsForm
            title={t('Partner portal')}
            initial={settings}
            save={(changes) => dataProvider.call('POST /settings', { body: changes }).then(reloadSessionEverywhere)}
          >
            <Text
              source="partnerPortalUrl"
              label={t('Partner portal address')}
              helperText={t('Partners and sales then get a link in their menu, which opens it with a signed token.')}
            />
            <Typography color="textSecondary">{t('That site checks the token against this key set:')}</Typography>
            <CopyBox text={`${location.origin}/api/ssoauth/jwks`} />
          </SettingsForm>
        )}
      </WithReply>
    </>
  );
}

import { addDays } from '@contract/dates';
import { Button, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { BooleanInput, RadioButtonGroupInput } from 'react-admin';
import { t } from '@contract/i18n';
import type { SsoChanges, SsoSetup } from '@contract/schemas/sso';
import { useWatch } from 'react-hook-form';
import { dataProvider } from '../../../dataProvider';
import { useSession } from '../../../state/session';
import { ActionButton } from '../../../ui/ActionButton';
import { CopyBox } from '../../../ui/CopyBox';
import { Facts } from '../../../ui/Facts';
import { choicesOf, dayOf } from '../../../ui/format';
import { FormDialog, MAIN } from '../../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../../ui/forms/inputs';
import { PasswordAgain } from '../../../ui/forms/PasswordAgain';
import { Section } from '../../../ui/Section';
import { SettingRow, WithReply } from '../../../ui/settings';
import { StatusChip } from '../../../ui/StatusChip';
import { LinkOwnAccount } from '../account/OwnSso';
import { Provisioning } from './Provisioning';
import { SignInRules } from './SignInRules';

const PROTOCOL_LABELS = { oidc: 'OpenID Connect', saml: 'SAML 2.0' };

function ConnectionInputs({ stored }: { stored: SsoSetup['provider'] }): ReactElement {
  const protocol = useWatch({ name: 'protocol' }) as string;
  const provider = stored?.protocol === protocol;
  if (protocol === 'saml')
    return (
      <>
        <Text
          source="metadata"
          label={t('Your provider’s metadata')}
          multiline
          maxRows={6}
          helperText={
            provider
              ? t('Paste it again when its certificate changes. Another entity ID unlinks everyone.')
              : t('Paste the whole XML file.')
          }
          validate={provider ? undefined : REQUIRED}
        />
        {provider && (
          <BooleanInput
            source="keepsCertificates"
            label={t('Keep the present certificates too')}
            helperText={t('For the time until the provider has changed over.')}
          />
        )}
      </>
    );
  return (
    <>
      <Text
        source="issuer"
        label={t('Issuer')}
        helperText={
          provider
            ? t('Changing it unlinks everyone.')
            : t('Such as https://acme.okta.com. For Entra ID, the one with your tenant’s ID.')
        }
        validate={REQUIRED}
      />
      <InputRow>
        <Text source="clientId" label={t('Client ID')} validate={REQUIRED} autoComplete="off" />
        <Text
          source="clientSecret"
          label={t('Client secret')}
          type="password"
          autoComplete="new-password"
          helperText={provider ? t('Leave it empty to keep it.') : undefined}
          validate={provider ? undefined : REQUIRED}
        />
      </InputRow>
      <Text source="domain" label={t('Google Workspace domain')} helperText={t('Only for Google, such as acme.com.')} />
    </>
  );
}

function Certificates({ certificates }: Pick<SsoSetup, 'certificates'>): ReactElement {
  const soon = addDays(useSession().firm.today, 30);
  return (
    <Section title={t('Signing certificates')} flush>
      {certificates.map(({ subject, fingerprint, expiresAt }) => (
        <SettingRow key={fingerprint} title={subject} text={`SHA-256 ${fingerprint.slice(0, 23)}…`}>
          <StatusChip
            label={t('Valid until {expiresAt}', { expiresAt: dayOf(expiresAt) })}
            tone={expiresAt < soon ? 'warning' : 'success'}
          />
        </SettingRow>
      ))}
    </Section>
  );
}

function ProviderForm({ provider }: Pick<SsoSetup, 'provider'>): ReactElement {
  return (
    <FormDialog<SsoChanges>
      label={provider ? t('Change provider') : t('Set up single sign-on')}
      button={MAIN}
      submitLabel={t('Save')}
      done={t('Saved.')}
      initial={provider ?? { protocol: 'oidc' }}
      submit={dataProvider.submitTo('POST /company/sso')}
    >
      <Text
        source="handle"
        label={t('Sign-in name')}
        helperText={t('Your people type this on the sign-in page.')}
        validate={REQUIRED}
      />
      <RadioButtonGroupInput source="protocol" label={t('Protocol')} choices={choicesOf(PROTOCOL_LABELS)} />
      <ConnectionInputs stored={provider} />
      <BooleanInput
        source="enforcesSecondFactor"
        label={t('The provider enforces a second factor')}
        helperText={t('The portal then asks for no code of its own.')}
      />
      {provider && (
        <BooleanInput
          source="isRequired"
          label={t('Make it compulsory')}
          helperText={t('Admins keep their password. Others are signed out, and mailed a link if they need one.')}
        />
      )}
      <PasswordAgain />
    </FormDialog>
  );
}

function People({ users }: Pick<SsoSetup, 'users'>): ReactElement {
  const ownId = useSession().user.id;
  return (
    <Section title={t('People')} flush>
      {users.map(({ id, name, email, isLinked }) => (
        <SettingRow key={id} title={name} text={email}>
          <StatusChip label={isLinked ? t('Linked') : t('Not linked')} tone={isLinked ? 'success' : 'neutral'} />
          {id === ownId ? (
            !isLinked && <LinkOwnAccount />
          ) : (
            <ActionButton
              label={isLinked ? t('Mail a new link') : t('Mail a link')}
              action={() => dataProvider.call('POST /users/:id/sso-link', { id })}
              done={t('The link is on its way.')}
            />
          )}
        </SettingRow>
      ))}
    </Section>
  );
}

function Setup({ provider, certificates, callbackUrl, saml, users }: SsoSetup): ReactElement {
  const actions = (
    <>
      {provider && (
        <FormDialog
          label={t('Remove')}
          isFinal
          title={t('Remove single sign-on')}
          button={{ color: 'error' }}
          isDestructive
          text={t('Everyone signs in with a password again. Those who never chose one use “Forgot your password?”.')}
          submit={dataProvider.submitTo('DELETE /company/sso')}
        >
          <PasswordAgain />
        </FormDialog>
      )}
      {provider && (
        <Button variant="outlined" href="/auth/sso?purpose=test" target="_blank">
          {t('Test::verb')}
        </Button>
      )}
      <ProviderForm provider={provider} />
    </>
  );
  return (
    <>
      <Section title={t('Identity provider')} actions={actions}>
        <Stack spacing={1.5} sx={{ maxWidth: 720 }}>
          {provider && (
            <Facts
              facts={{
                [t('Protocol')]: PROTOCOL_LABELS[provider.protocol],
                [t('Issuer')]: provider.issuer,
                [t('Sign-in name')]: provider.handle,
                [t('Compulsory')]: provider.isRequired ? t('Yes, except for admins') : t('No'),
                [t('Second factor')]: provider.enforcesSecondFactor ? t('The provider’s') : t('The portal’s own code'),
                [t('Direct link')]: `${callbackUrl}?company=${provider.handle}`,
              }}
            />
          )}
          <Typography color="textSecondary">
            {t(
              'Your provider can sign in only people whom you have invited, and only to your company. Register the portal there with:',
            )}
          </Typography>
          {Object.entries({
            ...(provider?.protocol !== 'saml' && { 'OpenID Connect: redirect address': callbackUrl }),
            ...(provider?.protocol !== 'oidc' && {
              [t('SAML: entity ID, and the address of the portal’s metadata')]: saml.entityId,
              [t('SAML: reply address (ACS)')]: saml.replyUrl,
            }),
          }).map(([label, text]) => (
            <div key={label}>
              <Typography variant="h3" sx={{ mb: 0.5 }}>
                {label}
              </Typography>
              <CopyBox text={text} />
            </div>
          ))}
        </Stack>
      </Section>
      {certificates.length > 0 && <Certificates certificates={certificates} />}
      {provider && <People users={users} />}
    </>
  );
}

export default function SingleSignOn(): ReactElement {
  return (
    <>
      <SignInRules />
      <WithReply read="GET /company/sso">{(setup) => <Setup {...setup} />}</WithReply>
      <Provisioning />
    </>
  );
}

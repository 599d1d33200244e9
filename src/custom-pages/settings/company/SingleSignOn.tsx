import { addDays } from '@contract/dates';
import { Button, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { BooleanInput, RadioButtonGroupInput } from 'react-admin';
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
          label="Your provider’s metadata"
          multiline
          maxRows={6}
          helperText={
            provider
              ? 'Paste it again when its certificate changes. Another entity ID unlinks everyone.'
              : 'Paste the whole XML file.'
          }
          validate={provider ? undefined : REQUIRED}
        />
        {provider && (
          <BooleanInput
            source="keepsCertificates"
            label="Keep the present certificates too"
            helperText="For the time until the provider has changed over."
          />
        )}
      </>
    );
  return (
    <>
      <Text
        source="issuer"
        label="Issuer"
        helperText={
          provider
            ? 'Changing it unlinks everyone.'
            : 'Such as https://acme.okta.com. For Entra ID, the one with your tenant’s ID.'
        }
        validate={REQUIRED}
      />
      <InputRow>
        <Text source="clientId" label="Client ID" validate={REQUIRED} autoComplete="off" />
        <Text
          source="clientSecret"
          label="Client secret"
          type="password"
          autoComplete="new-password"
          helperText={provider ? 'Leave it empty to keep it.' : undefined}
          validate={provider ? undefined : REQUIRED}
        />
      </InputRow>
      <Text source="domain" label="Google Workspace domain" helperText="Only for Google, such as acme.com." />
    </>
  );
}

function Certificates({ certificates }: Pick<SsoSetup, 'certificates'>): ReactElement {
  const soon = addDays(useSession().firm.today, 30);
  return (
    <Section title="Signing certificates" flush>
      {certificates.map(({ subject, fingerprint, expiresAt }) => (
        <SettingRow key={fingerprint} title={subject} text={`SHA-256 ${fingerprint.slice(0, 23)}…`}>
          <StatusChip label={`Valid until ${dayOf(expiresAt)}`} tone={expiresAt < soon ? 'warning' : 'success'} />
        </SettingRow>
      ))}
    </Section>
  );
}

function ProviderForm({ provider }: Pick<SsoSetup, 'provider'>): ReactElement {
  return (
    <FormDialog<SsoChanges>
      label={provider ? 'Change provider' : 'Set up single sign-on'}
      button={MAIN}
      submitLabel="Save"
      done="Saved."
      initial={provider ?? { protocol: 'oidc' }}
      submit={dataProvider.submitTo('POST /company/sso')}
    >
      <Text
        source="handle"
        label="Sign-in name"
        helperText="Your people type this on the sign-in page."
        validate={REQUIRED}
      />
      <RadioButtonGroupInput source="protocol" label="Protocol" choices={choicesOf(PROTOCOL_LABELS)} />
      <ConnectionInputs stored={provider} />
      <BooleanInput
        source="enforcesSecondFactor"
        label="The provider enforces a second factor"
        helperText="The portal then asks for no code of its own."
      />
      {provider && (
        <BooleanInput
          source="isRequired"
          label="Make it compulsory"
          helperText="Admins keep their password. Others are signed out, and mailed a link if they need one."
        />
      )}
      <PasswordAgain />
    </FormDialog>
  );
}

function People({ users }: Pick<SsoSetup, 'users'>): ReactElement {
  const ownId = useSession().user.id;
  return (
    <Section title="People" flush>
      {users.map(({ id, name, email, isLinked }) => (
        <SettingRow key={id} title={name} text={email}>
          <StatusChip label={isLinked ? 'Linked' : 'Not linked'} tone={isLinked ? 'success' : 'neutral'} />
          {id === ownId ? (
            !isLinked && <LinkOwnAccount />
          ) : (
            <ActionButton
              label={isLinked ? 'Mail a new link' : 'Mail a link'}
              action={() => dataProvider.call('POST /users/:id/sso-link', { id })}
              done="The link is on its way."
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
          label="Remove"
          isFinal
          title="Remove single sign-on"
          button={{ color: 'error' }}
          isDestructive
          text="Everyone signs in with a password again. Those who never chose one use “Forgot your password?”."
          submit={dataProvider.submitTo('DELETE /company/sso')}
        >
          <PasswordAgain />
        </FormDialog>
      )}
      {provider && (
        <Button variant="outlined" href="/auth/sso?purpose=test" target="_blank">
          Test
        </Button>
      )}
      <ProviderForm provider={provider} />
    </>
  );
  return (
    <>
      <Section title="Identity provider" actions={actions}>
        <Stack spacing={1.5} sx={{ maxWidth: 720 }}>
          {provider && (
            <Facts
              facts={{
                Protocol: PROTOCOL_LABELS[provider.protocol],
                Issuer: provider.issuer,
                'Sign-in name': provider.handle,
                Compulsory: provider.isRequired ? 'Yes, except for admins' : 'No',
                'Second factor': provider.enforcesSecondFactor ? 'The provider’s' : 'The portal’s own code',
                'Direct link': `${callbackUrl}?company=${provider.handle}`,
              }}
            />
          )}
          <Typography color="textSecondary">
            Your provider can sign in only people whom you have invited, and only to your company. Register the portal
            there with:
          </Typography>
          {Object.entries({
            ...(provider?.protocol !== 'saml' && { 'OpenID Connect: redirect address': callbackUrl }),
            ...(provider?.protocol !== 'oidc' && {
              'SAML: entity ID, and the address of the portal’s metadata': saml.entityId,
              'SAML: reply address (ACS)': saml.replyUrl,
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

import { Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { BooleanInput } from 'react-admin';
import type { SsoChanges, SsoSetup } from '@contract/schemas/sso';
import { api } from '../../../dataProvider/http';
import { useSession } from '../../../state/session';
import { ActionButton } from '../../../ui/ActionButton';
import { CopyBox } from '../../../ui/CopyBox';
import { Facts } from '../../../ui/Facts';
import { FormDialog, MAIN } from '../../../ui/forms/FormDialog';
import { InputRow, REQUIRED, Text } from '../../../ui/forms/inputs';
import { PasswordAgain } from '../../../ui/forms/PasswordAgain';
import { Section } from '../../../ui/Section';
import { StatusChip } from '../../../ui/StatusChip';
import { LinkOwnAccount } from '../account/OwnSso';
import { SettingRow, WithReply } from '../parts';

function ProviderForm({ provider }: Pick<SsoSetup, 'provider'>): ReactElement {
  return (
    <FormDialog<SsoChanges>
      label={provider ? 'Change provider' : 'Set up single sign-on'}
      button={MAIN}
      submitLabel="Save"
      done="Saved."
      initial={provider ?? {}}
      submit={(values) => api.post('company/sso', values)}
    >
      <Text
        source="handle"
        label="Sign-in name"
        helperText="Your people type this on the sign-in page."
        validate={REQUIRED}
      />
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
              action={() => api.post(`users/${id}/sso-link`)}
              done="The link is on its way."
            />
          )}
        </SettingRow>
      ))}
    </Section>
  );
}

function Setup({ provider, callbackUrl, users }: SsoSetup): ReactElement {
  const actions = (
    <>
      {provider && (
        <FormDialog
          label="Remove"
          title="Remove single sign-on"
          button={{ color: 'error' }}
          isDestructive
          text="Everyone signs in with a password again. Those who never chose one use “Forgot your password?”."
          submit={(values) => api.delete('company/sso', values)}
        >
          <PasswordAgain />
        </FormDialog>
      )}
      <ProviderForm provider={provider} />
    </>
  );
  return (
    <>
      <Section title="OpenID Connect provider" actions={actions}>
        <Stack spacing={1.5} sx={{ maxWidth: 720 }}>
          {provider && (
            <Facts
              facts={{
                Issuer: provider.issuer,
                'Sign-in name': provider.handle,
                Compulsory: provider.isRequired ? 'Yes, except for admins' : 'No',
                'Second factor': provider.enforcesSecondFactor ? 'The provider’s' : 'The portal’s own code',
                'Direct link': `${callbackUrl}?company=${provider.handle}`,
              }}
            />
          )}
          <Typography color="textSecondary">
            Your provider can sign in only people whom you have invited, and only to your company. Register a web
            application there with this redirect address:
          </Typography>
          <CopyBox text={callbackUrl} />
        </Stack>
      </Section>
      {provider && <People users={users} />}
    </>
  );
}

export default function SingleSignOn(): ReactElement {
  return <WithReply<SsoSetup> path="company/sso">{(setup) => <Setup {...setup} />}</WithReply>;
}

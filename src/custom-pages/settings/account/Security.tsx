import { Alert, Box, Button, Dialog, DialogActions, DialogContent, DialogTitle, Typography } from '@mui/material';
import { useEffect, useState, type ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import { countOf } from '@contract/text';
import { leavePortal, reloadSessionEverywhere } from '../../../authProvider/session';
import { api, messageOf } from '../../../dataProvider/http';
import { useSession } from '../../../state/session';
import { FormDialog } from '../../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../../ui/forms/inputs';
import { PasswordAgain } from '../../../ui/forms/PasswordAgain';
import { PasswordMeter } from '../../../ui/PasswordMeter';
import { Section } from '../../../ui/Section';
import { RowsSkeleton } from '../../../ui/Skeletons';
import { AuthenticatorKey, RecoveryCodes } from '../../auth/Enrollment';
import { SettingRow } from '../parts';
import { OwnSso } from './OwnSso';

function NewPassword(): ReactElement {
  const { email, name } = useSession().profile;
  const password = (useWatch({ name: 'newPassword' }) as string | undefined) ?? '';
  return (
    <div>
      <Text
        source="newPassword"
        label="New password"
        type="password"
        autoComplete="new-password"
        validate={REQUIRED}
        helperText={false}
      />
      <PasswordMeter password={password} ownWords={[email, name]} />
    </div>
  );
}

/** Each call gives another key, so this one is not left to the query cache, which would fetch it again. */
function PendingKey(): ReactElement {
  const [key, setKey] = useState<{ secret: string; otpauthUrl: string }>();
  const [problem, setProblem] = useState<string>();
  useEffect(
    () => void api.get<typeof key>('users/me/mfa').then(setKey, (error: unknown) => setProblem(messageOf(error))),
    [],
  );
  if (problem) return <Alert severity="error">{problem}</Alert>;
  return <Box sx={{ pb: 2 }}>{key ? <AuthenticatorKey {...key} /> : <RowsSkeleton rows={2} />}</Box>;
}

function SecondFactor(): ReactElement {
  const { recoveryCodesLeft } = useSession().profile;
  const [codes, setCodes] = useState<string[]>();
  const showingCodes = (path: string) => async (values: object) => {
    setCodes((await api.post<{ codes: string[] }>(path, values)).codes);
    await reloadSessionEverywhere();
  };
  return (
    <Section title="Second factor" flush>
      <SettingRow title="Authenticator app" text="It gives the code that each sign-in asks for.">
        <FormDialog
          label="Replace authenticator"
          text="Your present app and recovery codes stop working, and your other devices are signed out."
          submit={showingCodes('users/me/mfa')}
        >
          <PendingKey />
          <Text source="code" label="Code from the app" autoComplete="one-time-code" validate={REQUIRED} />
          <PasswordAgain />
        </FormDialog>
      </SettingRow>
      <SettingRow
        title="Recovery codes"
        text={`You have ${countOf(recoveryCodesLeft, 'unused code')}, for when the app is lost.`}
      >
        <FormDialog
          label="Make new codes"
          text="Your present codes stop working."
          submit={showingCodes('users/me/mfa/codes')}
        >
          <PasswordAgain />
        </FormDialog>
      </SettingRow>
      {codes && (
        <Dialog open maxWidth="sm">
          <DialogTitle>Save your recovery codes</DialogTitle>
          <DialogContent>
            <Typography sx={{ mb: 2 }}>Each signs you in once. They are not shown again.</Typography>
            <RecoveryCodes codes={codes} />
          </DialogContent>
          <DialogActions sx={{ p: 2 }}>
            <Button variant="contained" onClick={() => setCodes(undefined)}>
              I have saved them
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </Section>
  );
}

export function Security(): ReactElement {
  const { email, pendingEmail } = useSession().profile;
  return (
    <>
      <Section title="Signing in" flush>
        <SettingRow
          title="Email address"
          text={pendingEmail ? `${email}. A link to confirm ${pendingEmail} has been mailed there.` : email}
        >
          <FormDialog
            label="Change address"
            text="It changes when you open the link that we mail to the new address."
            submitLabel="Send the link"
            done="The link is on its way."
            submit={(values) => api.post('users/me/email', values).then(reloadSessionEverywhere)}
          >
            <Text source="email" label="New email" type="email" validate={REQUIRED} autoFocus />
            <PasswordAgain />
          </FormDialog>
        </SettingRow>
        <SettingRow title="Password" text="Changing it signs your other devices out.">
          <FormDialog
            label="Change password"
            done="Your password is changed."
            submit={(values) => api.post('users/me/password', values)}
          >
            <PasswordAgain source="currentPassword" />
            <NewPassword />
          </FormDialog>
        </SettingRow>
        <OwnSso />
      </Section>
      <SecondFactor />
      <Section title="Leaving" flush>
        <SettingRow title="Delete your account" text="Your name stays on what you wrote.">
          <FormDialog
            label="Delete account"
            button={{ color: 'error' }}
            isDestructive
            text="You leave every company on this portal, and your address, password and picture are erased. Your open work is left unassigned. This cannot be undone."
            submit={(values) => api.delete('users/me', values).then(leavePortal)}
          >
            <PasswordAgain />
          </FormDialog>
        </SettingRow>
      </Section>
    </>
  );
}

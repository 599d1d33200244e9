import { Link } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { askAsVisitor, reloadSessionEverywhere } from '../../authProvider/session';
import { AuthForm } from './AuthForm';
import { AuthStep } from './AuthStep';
import { useToken } from './mailed-link';
import { WhileLinkWorks } from './WhileLinkWorks';

export default function Lockdown(): ReactElement {
  const token = useToken();
  const [isDone, setIsDone] = useState(false);
  async function submit(): Promise<void> {
    await askAsVisitor('POST /auth/lockdown', { token });
    await reloadSessionEverywhere();
    setIsDone(true);
  }
  if (isDone) {
    return (
      <AuthStep
        title="Your account is locked down"
        text="We have mailed you a link to choose a new password. Your recovery codes no longer work, so make new ones under Your account afterwards. If your authenticator was replaced too, ask your administrator to reset it."
      />
    );
  }
  return (
    <WhileLinkWorks kind="lockdown">
      <AuthForm
        title="Wasn’t this you?"
        text="Locking down signs your account out everywhere. Nobody can sign in to it until you reset your password."
        submitLabel="Lock my account down"
        submit={submit}
      />
      <Link component={RouterLink} to="/auth/forgot" sx={{ display: 'block', mt: 2.5, textAlign: 'center' }}>
        Get a link to reset your password instead
      </Link>
    </WhileLinkWorks>
  );
}

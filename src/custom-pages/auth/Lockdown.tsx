import { Link } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { t } from '@contract/i18n';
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
        title={t('Your account is locked down')}
        text={t(
          'We have mailed you a link to choose a new password. Your recovery codes no longer work, so make new ones under Your account afterwards. If your authenticator was replaced too, ask your administrator to reset it.',
        )}
      />
    );
  }
  return (
    <WhileLinkWorks kind="lockdown">
      <AuthForm
        title={t('Wasn’t this you?')}
        text={t(
          'Locking down signs your account out everywhere. Nobody can sign in to it until you reset your password.',
        )}
        submitLabel={t('Lock my account down')}
        submit={submit}
      />
      <Link component={RouterLink} to="/auth/forgot" sx={{ display: 'block', mt: 2.5, textAlign: 'center' }}>
        {t('Get a link to reset your password instead')}
      </Link>
    </WhileLinkWorks>
  );
}

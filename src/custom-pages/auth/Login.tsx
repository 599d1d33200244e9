import { Alert, Box, Link } from '@mui/material';
import { useAtomValue } from 'jotai';
import { useEffect, type ReactElement } from 'react';
import { Link as RouterLink, Navigate, useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import { authProvider } from '../../authProvider';
import { loadSession } from '../../authProvider/session';
import { hearOtherTabs } from '../../authProvider/tabs';
import { sessionAtom } from '../../state/session';
import { selfSignUpAtom } from '../../state/shell';
import { AuthField, AuthForm } from './AuthForm';
import { DemoAccounts } from './DemoAccounts';
import { PasskeyButton } from './PasskeyButton';
import { useJourney } from './journey';

export function Login(): ReactElement {
  const { next, notice } = useJourney();
  const navigate = useNavigate();
  const session = useAtomValue(sessionAtom);
  const offersSignUp = useAtomValue(selfSignUpAtom);
  useEffect(() => {
    void loadSession();
    return hearOtherTabs(() => void loadSession());
  }, []);

  async function signIn({ email, password }: { email: string; password: string }, isDemo = false): Promise<void> {
    await authProvider.login({ email, password });
    await navigate('/auth/verify', { state: { next, demoEmail: isDemo ? email : undefined } });
  }

  if (session) return <Navigate to={next ?? '/app'} replace />;
  return (
    <>
      <AuthForm title={t('Sign in')} submitLabel={t('Continue')} submit={signIn}>
        {notice && <Alert severity="info">{notice}</Alert>}
        <AuthField name="email" label={t('Email')} type="email" autoComplete="username" autoFocus required />
        <AuthField name="password" label={t('Password')} type="password" autoComplete="current-password" required />
      </AuthForm>
      <PasskeyButton />
      <Box sx={{ display: 'flex', flexWrap: 'wrap', justifyContent: 'space-around', gap: 2, mt: 2.5 }}>
        <Link component={RouterLink} to="/auth/forgot">
          {t('Forgot your password?')}
        </Link>
        <Link component={RouterLink} to="/auth/sso" state={{ next }}>
          {t('Use single sign-on')}
        </Link>
        {offersSignUp && (
          <Link component={RouterLink} to="/auth/signup">
            {t('Create an account')}
          </Link>
        )}
      </Box>
      <DemoAccounts signIn={(account) => signIn(account, true)} />
    </>
  );
}

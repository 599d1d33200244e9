import { Link } from '@mui/material';
import { useEffect, useState, type ReactElement } from 'react';
import { Link as RouterLink, useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import { authProvider } from '../../authProvider';
import { ApiFailure, messageOf } from '../../dataProvider/failure';
import { AuthField, AuthForm } from './AuthForm';
import { PasskeyButton } from './PasskeyButton';
import { useJourney } from './journey';

export function Verify(): ReactElement {
  const { next, demoEmail } = useJourney();
  const navigate = useNavigate();
  const [code, setCode] = useState('');
  const [needsPasskey, setNeedsPasskey] = useState(false);
  const [hint, setHint] = useState<string>();
  useEffect(() => {
    if (!demoEmail) return;
    authProvider.call('POST /demo/code', { body: { email: demoEmail } }).then(
      (reply) => {
        setCode(reply.code);
        setHint(t('The demo has filled in this account’s code.'));
      },
      (error: unknown) => setHint(messageOf(error)),
    );
  }, [demoEmail]);

  async function submit(): Promise<void> {
    try {
      if (await authProvider.verify(code)) return setNeedsPasskey(true);
      await navigate(next ?? '/app', { replace: true });
    } catch (error) {
      const { cause } = error as Error;
      if (!(cause instanceof ApiFailure) || cause.body.code !== 'password-first') throw error;
      await navigate('/auth/login', { replace: true, state: { next, notice: cause.message } });
    }
  }

  if (needsPasskey)
    return (
      <AuthForm
        title={t('Make a passkey')}
        text={t(
          'Your company requires one. From now on it signs you in by itself, with your fingerprint, face or PIN.',
        )}
        submitLabel={t('Make a passkey')}
        submit={() => authProvider.loginWithPasskey('new').then(() => navigate(next ?? '/app', { replace: true }))}
      />
    );
  return (
    <>
      <AuthForm
        title={t('Enter your code')}
        text={t('Open your authenticator app and enter the six digits, or use one of your recovery codes.')}
        submitLabel={t('Sign in')}
        submit={submit}
      >
        <AuthField
          name="code"
          label={t('Verification code')}
          autoComplete="one-time-code"
          autoFocus
          required
          value={code}
          onChange={({ target }) => setCode(target.value)}
          helperText={hint}
        />
        <Link component={RouterLink} to="/auth/login" state={{ next }}>
          {t('Use another account')}
        </Link>
      </AuthForm>
      <PasskeyButton />
    </>
  );
}

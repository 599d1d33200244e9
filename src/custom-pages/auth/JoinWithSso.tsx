import { Link } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { ActivationDetails } from '@contract/schemas/auth';
import { goToProvider } from '../../authProvider/session';
import { AuthField, AuthForm } from './AuthForm';
import { AuthenticatorKey } from './Enrollment';

interface JoinWithSsoProps {
  title: string;
  text: string;
  token: string;
  details: ActivationDetails;
  onPassword: () => void;
}

export function JoinWithSso({
  title,
  text,
  token,
  details: { sso, secret, otpauthUrl = '' },
  onPassword,
}: JoinWithSsoProps): ReactElement {
  return (
    <>
      <AuthForm<{ code?: string }>
        title={title}
        text={t('{text} Your company uses single sign-on, under the name “{handle}”.', { text, handle: sso?.handle })}
        submitLabel={t('Continue with single sign-on')}
        submit={(values) => goToProvider({ ...values, invitation: token })}
      >
        {secret && !sso?.enforcesSecondFactor && (
          <>
            <AuthenticatorKey secret={secret} otpauthUrl={otpauthUrl} />
            <AuthField name="code" label={t('Code from the app')} autoComplete="one-time-code" required />
          </>
        )}
      </AuthForm>
      {!sso?.isRequired && (
        <Link component="button" onClick={onPassword} sx={{ display: 'block', mt: 2.5, mx: 'auto' }}>
          {t('Use a password instead')}
        </Link>
      )}
    </>
  );
}

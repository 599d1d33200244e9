import { Button, Link, Stack } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { t } from '@contract/i18n';
import { AuthHeading } from './AuthForm';
import { RecoveryCodes } from './Enrollment';

interface AuthStepProps {
  title: string;
  text: string;
  label?: string;
  to?: string;
  /** The page to come back to after signing in. */
  next?: string;
  children?: ReactNode;
}

/** Something to read, and one way on. */
export function AuthStep({
  title,
  text,
  label = t('Go to sign-in'),
  to = '/auth/login',
  next,
  children,
}: AuthStepProps): ReactElement {
  return (
    <Stack spacing={2.5}>
      <AuthHeading title={title} text={text} />
      {children}
      <Button component={RouterLink} to={to} state={{ next }} variant="contained" size="large">
        {label}
      </Button>
    </Stack>
  );
}

export function SaveCodes({
  codes,
  ...onward
}: { codes: string[] } & Pick<AuthStepProps, 'label' | 'to'>): ReactElement {
  return (
    <AuthStep
      title={t('Save your recovery codes')}
      text={t('Each signs you in once if you lose your authenticator. They are not shown again.')}
      {...onward}
    >
      <RecoveryCodes codes={codes} />
    </AuthStep>
  );
}

export function BackToSignIn(): ReactElement {
  return (
    <Link component={RouterLink} to="/auth/login" sx={{ display: 'block', mt: 2.5, textAlign: 'center' }}>
      {t('Back to sign-in')}
    </Link>
  );
}

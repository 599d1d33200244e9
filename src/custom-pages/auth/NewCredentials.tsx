import { Stack } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { ResetDetails } from '@contract/schemas/auth';
import { PasswordMeter } from '../../ui/PasswordMeter';
import { AuthField } from './AuthForm';
import { AuthenticatorKey } from './Enrollment';

/** A new password, and with a `secret` a new authenticator. */
export function NewCredentials({
  email,
  secret,
  otpauthUrl = '',
  names = [],
}: ResetDetails & { names?: string[] }): ReactElement {
  const [password, setPassword] = useState('');
  return (
    <Stack spacing={2.5}>
      <div>
        <input hidden readOnly autoComplete="username" value={email} />
        <AuthField
          name="password"
          label={t('New password')}
          type="password"
          autoComplete="new-password"
          required
          onChange={({ target }) => setPassword(target.value)}
        />
        <PasswordMeter password={password} ownWords={[email, ...names]} />
      </div>
      {secret && <AuthenticatorKey secret={secret} otpauthUrl={otpauthUrl} />}
      {secret && <AuthField name="code" label={t('Code from the app')} autoComplete="one-time-code" required />}
    </Stack>
  );
}

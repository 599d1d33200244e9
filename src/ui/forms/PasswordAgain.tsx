import type { ReactElement } from 'react';
import { REQUIRED, Text } from './inputs';

/** What a sensitive change asks for. Its form must keep no draft. */
export function PasswordAgain({ source = 'password' }: { source?: string }): ReactElement {
  return (
    <Text
      source={source}
      label="Your current password"
      type="password"
      autoComplete="current-password"
      validate={REQUIRED}
    />
  );
}

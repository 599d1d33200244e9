import { Alert, Button, Stack } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import { authProvider } from '../../authProvider';
import { messageOf } from '../../dataProvider/failure';
import { useJourney } from './journey';

export function PasskeyButton(): ReactElement {
  const [navigate, { next }] = [useNavigate(), useJourney()];
  const [problem, setProblem] = useState<string>();
  const [isAsking, setIsAsking] = useState(false);
  function signIn(): void {
    setIsAsking(true);
    setProblem(undefined);
    authProvider
      .loginWithPasskey()
      .then(() => navigate(next ?? '/app', { replace: true }))
      .catch((error: unknown) => setProblem(messageOf(error)))
      .finally(() => setIsAsking(false));
  }
  return (
    <Stack spacing={1.5} sx={{ mt: 1.5 }}>
      <Button variant="outlined" size="large" loading={isAsking} onClick={signIn}>
        {t('Use a passkey')}
      </Button>
      {problem && <Alert severity="error">{problem}</Alert>}
    </Stack>
  );
}
